brownout_tests(anomalies test_support brownout_interp GTest::gmock)
