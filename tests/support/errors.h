#pragma once

#include "support/error.h"

#include <gtest/gtest.h>

#include <initializer_list>
#include <string>
#include <string_view>

namespace brownout::test {

/// The message of the Error that the action throws. If it throws none, the test fails.
template <typename Action>
std::string errorOf(const Action& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  ADD_FAILURE() << "there was no error";
  return "";
}

template <typename Action>
void expectError(const Action& action, std::initializer_list<std::string_view> parts) {
  SCOPED_TRACE(*parts.begin());
  const std::string message = errorOf(action);
  for (const std::string_view part : parts)
    EXPECT_NE(message.find(part), std::string::npos) << message << "\nlacks: " << part;
}

template <typename Action>
void expectError(const Action& action, const std::string& part) {
  expectError(action, {std::string_view(part)});
}

} // namespace brownout::test
