brownout_tests(loader test_support)
target_compile_definitions(loader_tests PRIVATE BROWNOUT_CLANG="${BROWNOUT_CLANG}"
                                                BROWNOUT_LLVM_AS="${LLVM_TOOLS_BINARY_DIR}/llvm-as")
