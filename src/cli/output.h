#pragma once

#include <cstdio>
#include <filesystem>
#include <string_view>
#include <vector>

namespace brownout::cli {

void write(std::FILE* stream, std::string_view text);

/// Throws Error rather than overwrite one of `inputs`, or if the writing fails.
void writeFile(const std::filesystem::path& path, std::string_view contents,
               const std::vector<std::filesystem::path>& inputs);

} // namespace brownout::cli
