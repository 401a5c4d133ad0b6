#include "machine/source_place.h"

#include <fmt/format.h>

namespace brownout::machine {

SourcePlace placeOf(const ir::Module& module, ir::LocationId location) {
  if (location == ir::none)
    return {};
  const ir::Location& found = module.locations[location];
  return {std::string(found.file), found.line, found.column, std::string(found.function),
          std::string(found.directory)};
}

std::string messagePrefix(const SourcePlace& place) {
  if (place.line == 0)
    return place.function.empty() ? "" : fmt::format("in {}: ", place.function);
  return place.column == 0 ? fmt::format("{}:{}: ", place.file, place.line)
                           : fmt::format("{}:{}:{}: ", place.file, place.line, place.column);
}

} // namespace brownout::machine
