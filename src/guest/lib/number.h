// What reading integers and reading floats share.
#pragma once

#include <ctype.h>

// The value of a digit in any base up to 36, or more than that.
static unsigned digitValue(char c) {
  if (isdigit(c))
    return c - '0';
  return isalpha(c) ? tolower(c) - 'a' + 10 : 255;
}

static const char* skipSign(const char* text, int* negative) {
  *negative = *text == '-';
  return text + (*text == '-' || *text == '+');
}

static const char* skipSpace(const char* text) {
  while (isspace(*text))
    ++text;
  return text;
}

static int hasRadixPrefix(const char* text, char letter) {
  return text[0] == '0' && tolower(text[1]) == letter;
}
