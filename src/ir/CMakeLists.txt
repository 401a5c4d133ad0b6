brownout_layer(ir brownout_support PRIVATE llvm_support)
