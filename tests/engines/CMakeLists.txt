brownout_tests(engines test_support brownout_interp brownout_jit GTest::gmock)
target_compile_definitions(engines_tests PRIVATE BROWNOUT_NATIVE_CC="${CMAKE_C_COMPILER}")
