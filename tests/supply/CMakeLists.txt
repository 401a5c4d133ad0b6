brownout_tests(supply test_support)
