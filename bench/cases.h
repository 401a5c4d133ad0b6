// A case is one Google Benchmark, named PART/ROW/CASE, which puts figures into the table.
#pragma once

#include "bench/table.h"

#include <functional>
#include <vector>

namespace brownout::bench {

/// `figure` gives that of the case `name` in `row`. `group` is PART/ROW.
void addCase(const std::string& group, const std::string& name, Row& row, std::function<double()> figure);

/// For measurements that give several figures: `fill` sets them itself, under `name` or `name, DETAIL`. If it
/// throws, all the rows have failed.
void addSharedCase(const std::string& group, const std::string& name, const std::vector<Row*>& rows,
                   std::function<void()> fill);

} // namespace brownout::bench
