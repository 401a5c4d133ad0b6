// The JSON objects that several reports share.
#pragma once

#include "faults/results.h"

#include <nlohmann/json.hpp>

namespace brownout::report {

using Json = nlohmann::ordered_json;

Json toJson(const faults::SourcePlace& place);
Json toJson(const faults::RunResult& run);
Json toJson(const faults::Verdict& verdict);
/// `stdout`, `stderr` and `outputs`.
Json outputJson(const std::vector<faults::OutputCall>& output);

/// The members of them all. `Json::update` would copy each, and an object that outgrows its room copies all
/// that it has, so this leaves room for more.
template <typename... Objects>
Json joined(Objects... objects) {
  constexpr size_t room = 32;
  Json all = Json::object();
  all.get_ref<Json::object_t&>().reserve(room);
  for (Json* object : {&objects...})
    for (auto& [key, value] : object->get_ref<Json::object_t&>())
      all[key] = std::move(value);
  return all;
}

/// With the schema's number in front.
std::string document(Json body);

} // namespace brownout::report
