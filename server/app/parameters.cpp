#include "app/parameters.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "agents/registry.h"
#include "base/json.h"
#include "base/limits.h"
#include "base/process/platform.h"
#include "base/text/text.h"

namespace wi {
namespace {

/// Returns the moment that lies an age such as "7d", "36h" or "2 weeks ago" back.
std::optional<Time> time_of_age(const Parameters& parameters, const std::string& name) {
  constexpr auto kHoursByUnit = std::to_array<std::pair<std::string_view, Time>>(
      {{"hours", 1}, {"days", 24}, {"weeks", 7 * 24}, {"months", 30 * 24}, {"years", 365 * 24}});
  constexpr std::size_t kMaxCount = 100'000;
  std::string age = ascii_lowercase(trim(parameters.text(name).value_or("")));
  if (age.ends_with("ago")) age.resize(age.size() - 3);
  const std::size_t digits = std::min(age.find_first_not_of("0123456789"), age.size());
  const std::optional<std::size_t> count = parse_count(age.substr(0, digits));
  const std::string_view unit = trim(std::string_view(age).substr(digits));
  // "m" could mean minutes as well as months.
  if (!count || *count > kMaxCount || unit.empty() || unit == "m") return std::nullopt;
  for (const auto& [word, hours] : kHoursByUnit) {
    if (word.starts_with(unit))
      return std::max<Time>(0, milliseconds_now() - (static_cast<Time>(*count) * hours * 3'600'000));
  }
  return std::nullopt;
}

std::optional<Day> day_parameter(const Parameters& parameters, const std::string& name, TimeZone& zone) {
  const std::optional<std::string> given = parameters.text(name);
  if (!given) return std::nullopt;
  const std::string word = ascii_lowercase(trim(*given));
  if (const std::optional<Day> day = parse_day(word)) return day;
  if (const std::optional<Time> time = time_of_age(parameters, name)) return zone.day_of(*time);
  if (word == "today" || word == "yesterday")
    return zone.day_of(milliseconds_now()) - std::chrono::days(word == "today" ? 0 : 1);
  throw bad_parameter(
      name, "a date such as 2026-03-01, today, yesterday, or an age such as 12h, 7d, 2w or 3mo", *given);
}

/// Reads a path or a part of one, without the spaces that pasting leaves around it and with "~" spelled out.
std::string folder_parameter(const Parameters& parameters, const std::string& name) {
  std::string typed(trim(parameters.text(name).value_or("")));
  if (typed.starts_with('~') && platform::is_relative_or_home_path(typed))
    typed.replace(0, 1, platform::home_folder().string());
  return typed;
}

std::string_view without_final_slash(std::string_view folder) {
  return folder.substr(0, std::max<std::size_t>(1, folder.find_last_not_of("/\\") + 1));
}

}  // namespace

Error bad_parameter(std::string_view name, std::string_view allowed, std::string_view given) {
  return {ErrorKind::BadInput, "bad-parameter",
          fmt::format(R"("{}" must be {}, not "{}".)", name, allowed, excerpt(given, 40))};
}

void Parameters::set(const std::string& name, std::string value) {
  values.erase(name);
  values.emplace(name, std::move(value));
}

std::optional<std::string> Parameters::text(const std::string& name) const {
  std::vector<std::string> given = all(name);
  if (given.empty() || given.front().empty()) return std::nullopt;
  return std::move(given.front());
}

std::vector<std::string> Parameters::all(const std::string& name) const {
  std::vector<std::string> given;
  const auto [first, last] = values.equal_range(name);
  for (auto parameter = first; parameter != last; ++parameter) given.push_back(parameter->second);
  return given;
}

std::vector<std::string> Parameters::notes(const std::string& name) const {
  std::vector<std::string> given = all(name);
  std::erase_if(given, [](const std::string& value) { return trim(value).empty(); });
  for (const std::string& value : given) {
    if (value.size() > limits::kNoteBytes)
      throw bad_parameter(name, fmt::format("at most {} bytes long", limits::kNoteBytes), value);
    if (!is_valid_utf8(value)) throw bad_parameter(name, "in UTF-8", value);
  }
  return given;
}

std::string Parameters::note(const std::string& name) const {
  const std::vector<std::string> given = notes(name);
  return given.empty() ? "" : given.front();
}

std::string Parameters::required_note(const std::string& name) const {
  std::string value = note(name);
  if (value.empty()) throw bad_parameter(name, "some text", "");
  return value;
}

std::size_t Parameters::count(const std::string& name, std::size_t fallback) const {
  const std::optional<std::string> given = text(name);
  if (!given) return fallback;
  if (const std::optional<std::size_t> number = parse_count(*given)) return *number;
  throw bad_parameter(name, "a whole number, 0 or more", *given);
}

bool Parameters::flag(const std::string& name, bool fallback) const {
  const std::optional<std::string> given = text(name);
  if (!given) return fallback;
  const std::string word = ascii_lowercase(*given);
  if (word == "true" || word == "1") return true;
  if (word == "false" || word == "0") return false;
  throw bad_parameter(name, "true or false", *given);
}

std::optional<std::size_t> Parameters::choice(const std::string& name,
                                              const std::vector<std::string_view>& choices) const {
  const std::optional<std::string> given = text(name);
  if (!given) return std::nullopt;
  const auto chosen = std::ranges::find(choices, ascii_lowercase(trim(*given)));
  if (chosen == choices.end())
    throw bad_parameter(name, fmt::format("one of {}", fmt::join(choices, ", ")), *given);
  return static_cast<std::size_t>(chosen - choices.begin());
}

Page Parameters::page(std::size_t default_limit) const {
  return {count("offset", 0), count("limit", default_limit)};
}

std::string_view project_name(std::string_view cwd) {
  const std::string_view folder = cwd.substr(0, cwd.find_last_not_of("/\\") + 1);
  return folder.empty() ? cwd : folder.substr(folder.find_last_of("/\\") + 1);
}

std::string_view agent_parameter(const Parameters& parameters) {
  const std::vector<std::string_view> agents = agent_names();
  const std::optional<std::size_t> chosen = parameters.choice("agent", agents);
  return chosen ? agents[*chosen] : "";
}

bool names_folder(std::string_view wanted, std::string_view folder) {
  const auto folded = [](std::string_view path) {
    std::string text = fold_case(without_final_slash(path));
    std::ranges::replace(text, '\\', '/');
    return text;
  };
  if (wanted.starts_with('/')) return without_final_slash(wanted) == without_final_slash(folder);
  return ('/' + folded(folder)).ends_with('/' + folded(wanted));
}

SessionFilter::SessionFilter(const Parameters& parameters)
    : agent_(agent_parameter(parameters)),
      project_(fold_case(folder_parameter(parameters, "project"))),
      exact_project_(folder_parameter(parameters, "exactProject")) {}

bool SessionFilter::accepts(const SessionMetadata& metadata) const {
  const auto matches = [&](const std::string& folder) {
    return fold_case(folder + '/').find(project_) != std::string::npos;
  };
  return (agent_.empty() || metadata.agent == agent_) &&
         (project_.empty() || matches(metadata.cwd) || matches(metadata.project_folder)) &&
         (exact_project_.empty() || names_folder(exact_project_, metadata.project_folder));
}

DayFilter::DayFilter(const Parameters& parameters)
    : zone(parameters.text("timezone")),
      since(day_parameter(parameters, "since", zone)),
      until(day_parameter(parameters, "until", zone)),
      since_time(time_of_age(parameters, "since")) {
  if (since && until && *until < *since)
    throw bad_parameter("until", R"(no earlier than "since")", format_day(*until));
}

}  // namespace wi
