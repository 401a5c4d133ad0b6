#include "bench/cases.h"

#include <benchmark/benchmark.h>
#include <fmt/format.h>

namespace brownout::bench {

void addCase(const std::string& group, const std::string& name, Row& row, std::function<double()> figure) {
  addSharedCase(group, name, {&row},
                [&row, name, figure = std::move(figure)] { row.figures[name] = figure(); });
}

void addSharedCase(const std::string& group, const std::string& name, const std::vector<Row*>& rows,
                   std::function<void()> fill) {
  const auto run = [name, rows, fill = std::move(fill)](benchmark::State& state) {
    for ([[maybe_unused]] const auto iteration : state) {
      try {
        fill();
      } catch (const std::exception& error) {
        state.SkipWithError(error.what());
        for (Row* row : rows)
          row->hasFailed = true;
        return;
      }
    }
    std::string label;
    for (const Row* row : rows)
      for (const auto& [each, figure] : row->figures)
        if (each == name || each.starts_with(name + ","))
          label += fmt::format("{:.3g} ", figure);
    state.SetLabel(label);
  };
  // NOLINTNEXTLINE(readability-redundant-string-cstr): Debian 12's version takes no std::string.
  benchmark::RegisterBenchmark((group + "/" + name).c_str(), run)->Iterations(1)->Unit(benchmark::kSecond);
}

} // namespace brownout::bench
