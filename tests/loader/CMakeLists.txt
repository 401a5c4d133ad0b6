brownout_tests(loader brownout_frontend llvm_support)
target_compile_definitions(loader_tests PRIVATE BROWNOUT_CLANG="${BROWNOUT_CLANG}")
