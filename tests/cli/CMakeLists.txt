brownout_tests(cli test_support llvm_support nlohmann_json::nlohmann_json GTest::gmock)
target_compile_definitions(cli_tests PRIVATE BROWNOUT_PROGRAM="$<TARGET_FILE:brownout>")
add_dependencies(cli_tests brownout)
