// What the tests of the guest library share.
#pragma once

#include "check.h"

// A library function that the compiler cannot recognise, so that the call is neither folded nor replaced.
#define REAL(function) OPAQUE(__typeof__(&function), &function)

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
