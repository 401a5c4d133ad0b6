brownout_layer(report brownout_api PRIVATE llvm_support nlohmann_json::nlohmann_json)
