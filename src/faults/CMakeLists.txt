brownout_layer(faults brownout_machine PRIVATE brownout_interp llvm_support Threads::Threads)
