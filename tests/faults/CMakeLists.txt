brownout_tests(faults test_support brownout_report GTest::gmock)
