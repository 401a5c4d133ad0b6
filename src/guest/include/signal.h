// The device has no signals, but firmware uses this type for flags that interrupts set.
#pragma once

typedef __INT32_TYPE__ sig_atomic_t;
