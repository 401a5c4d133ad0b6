// A test program returns 0 from main, or the line of the first check that failed.
#ifndef BROWNOUT_TESTS_CHECK_H
#define BROWNOUT_TESTS_CHECK_H

#define CHECK(condition)                                                                                     \
  do {                                                                                                       \
    if (!(condition))                                                                                        \
      return __LINE__;                                                                                       \
  } while (0)

// Calls a function made of CHECKs and passes its failure on.
#define RUN(call)                                                                                            \
  do {                                                                                                       \
    int failedLine = (call);                                                                                 \
    if (failedLine != 0)                                                                                     \
      return failedLine;                                                                                     \
  } while (0)

// The value of a scalar expression, hidden from the optimiser so that the code using it really runs.
#define OPAQUE(type, value)                                                                                  \
  __extension__({                                                                                            \
    type volatile opaque = (value);                                                                          \
    opaque;                                                                                                  \
  })

#endif
