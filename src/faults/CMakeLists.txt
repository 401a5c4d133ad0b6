brownout_layer(faults brownout_machine PRIVATE brownout_interp llvm_support nlohmann_json::nlohmann_json Threads::Threads)
