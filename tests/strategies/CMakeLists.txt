brownout_tests(strategies test_support brownout_report brownout_transform GTest::gmock)
target_sources(strategies_tests PRIVATE ../faults/sweep_checks.cpp)
target_compile_definitions(strategies_tests PRIVATE BROWNOUT_CLANG_PATH="${BROWNOUT_CLANG}")
