#pragma once

#include <fmt/format.h>

#include <stdexcept>

namespace brownout {

/// Bad input or usage. The message is complete and names the cause and the place.
class Error : public std::runtime_error {
public:
  template <typename... Args>
  explicit Error(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

} // namespace brownout
