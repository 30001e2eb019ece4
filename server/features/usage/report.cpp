#include "features/usage/report.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "app/common_json.h"
#include "base/text/text.h"
#include "features/usage/all_calls.h"
#include "features/usage/projects.h"

namespace wi::usage {
namespace {

enum class Grouping : std::uint8_t { Day, Week, Month, Hour, Model, Project, Agent, Session };

std::vector<std::string_view> grouping_names() {
  return {"day", "week", "month", "hour", "model", "project", "agent", "session"};
}

using Hour = std::chrono::sys_time<std::chrono::hours>;

/// Calls that follow one another in one log, in one hour and to one model. They all go into the same row.
struct CallGroup {
  const AttributedCall* first = nullptr;
  Hour hour;  ///< It is by the clocks of the report's time zone.
  Bill bill;

  Day day() const { return std::chrono::floor<std::chrono::days>(hour); }
};

std::string key_of(const CallGroup& group, Grouping by) {
  const AttributedCall& attributed = *group.first;
  const Day day = group.day();
  switch (by) {
    case Grouping::Day: return format_day(day);
    case Grouping::Week: return format_day(day - (std::chrono::weekday(day) - std::chrono::Monday));
    case Grouping::Month: return format_day(day).substr(0, 7);
    case Grouping::Hour: return fmt::format("{} {:02}:00", format_day(day), (group.hour - day).count());
    case Grouping::Model: return attributed.logged_calls->ledger.models[attributed.line->model];
    case Grouping::Project: return attributed.root->metadata.project_folder;
    case Grouping::Agent: return std::string(attributed.root->metadata.agent);
    case Grouping::Session: break;
  }
  return attributed.root->metadata.id;
}

/// Prices and groups those of `calls` that the filters accept.
std::vector<CallGroup> group_calls(const std::vector<AttributedCall>& calls, const SessionFilter& sessions,
                                   DayFilter& days, AllCalls& all_calls) {
  std::vector<CallGroup> groups;
  const LoggedCalls* root = nullptr;
  bool is_root_wanted = false;
  for (const AttributedCall& attributed : calls) {
    if (std::exchange(root, attributed.root) != attributed.root)
      is_root_wanted = sessions.accepts(root->metadata);
    if (!is_root_wanted) continue;
    const CallGroup group{
        &attributed, std::chrono::floor<std::chrono::hours>(days.zone.clock_time_of(attributed.line->time))};
    if (!days.accepts(group.day())) continue;
    const bool is_same_group = !groups.empty() && groups.back().hour == group.hour &&
                               groups.back().first->logged_calls == attributed.logged_calls &&
                               groups.back().first->line->model == attributed.line->model;
    if (!is_same_group) groups.push_back(group);
    groups.back().bill.add(attributed.line->tokens, all_calls.dollars_for(attributed));
  }
  return groups;
}

void set_first_and_last_day(UsageReport& report, const std::vector<CallGroup>& groups, DayFilter& days) {
  const Day today = days.zone.day_of(milliseconds_now());
  const auto [first, last] = std::ranges::minmax_element(groups, {}, &CallGroup::hour);
  report.first_day = days.since.value_or(groups.empty() ? days.until.value_or(today) : first->day());
  report.last_day = days.until.value_or(groups.empty() ? std::max(today, report.first_day) : last->day());
}

Json figures_json(const Bill& bill) {
  return bill_json(bill).with({{"allTokens", bill.tokens.total()}});
}

Json row_json(const UsageRow& row) {
  const auto model_json = [](const auto& model) {
    return figures_json(model.second).with({{"model", text_or_null(model.first)}});
  };
  return Json::object({{"key", text_or_null(row.key)},
                       {"title", text_or_null(row.title)},
                       {"name", text_or_null(row.name)}})
      .with_all_of(figures_json(row.bill))
      .with({{"deletedCalls", row.deleted_calls}, {"models", Json::array(row.by_model, model_json)}});
}

/// Escapes one cell. Text that starts like a formula gets an apostrophe, or a spreadsheet would run it.
std::string csv_cell(std::string_view text) {
  const bool looks_like_formula = trim(text).find_first_of("=+-@") == 0;
  std::string cell = looks_like_formula ? "'" : "";
  for (const char c : printable(text)) cell.append(c == '"' ? 2 : 1, c);
  return looks_like_formula || cell.find_first_of(",;\"") != std::string::npos ? '"' + cell + '"' : cell;
}

}  // namespace

UsageReport report_usage(Service& service, const Parameters& parameters) {
  const std::size_t chosen = parameters.choice("by", grouping_names()).value_or(0);
  const auto by = static_cast<Grouping>(chosen);
  const SessionFilter sessions(parameters);
  DayFilter days(parameters);

  AllCalls all_calls(service);
  const std::vector<CallGroup> groups = group_calls(all_calls.calls(), sessions, days, all_calls);
  UsageReport report{.by = grouping_names()[chosen],
                     .timezone = days.zone.name(),
                     .notes = notes_on(all_calls.doubts()),
                     .warnings = service.history()->warnings()};
  std::ranges::copy(service.prices()->warnings, std::back_inserter(report.warnings));
  set_first_and_last_day(report, groups, days);
  std::map<std::string, UsageRow> rows;
  for (const CallGroup& group : groups) {
    const auto& [logged_calls, root, line] = *group.first;
    const std::string& model = logged_calls->ledger.models[line->model];
    UsageRow& row = rows[key_of(group, by)];
    if (by == Grouping::Session) row.title = root->metadata.title;
    for (Bill* bill : {&row.bill, &row.by_model[model], &report.total}) bill->add(group.bill);
    if (group.bill.unpriced_calls > 0) report.unpriced_models.insert(model);
    if (!logged_calls->is_log_gone) continue;
    row.deleted_calls += group.bill.calls;
    report.deleted.add(group.bill);
  }
  for (const CallGroup& group : group_calls(all_calls.unlogged(), sessions, days, all_calls))
    report.unlogged.add(group.bill);
  const auto is_incomplete = [&](const LoggedCalls& logged_calls) {
    return logged_calls.metadata.has_warnings && sessions.accepts(logged_calls.metadata);
  };
  if (const auto count = std::ranges::count_if(all_calls.by_log(), is_incomplete); count > 0) {
    report.warnings.push_back(
        {"incomplete-logs",
         fmt::format("{} of the logs could not be read in full. `doctor` says why.", count)});
  }

  for (auto& [key, row] : rows) report.rows.emplace_back(std::move(row)).key = key;
  if (by <= Grouping::Hour) return report;
  if (by == Grouping::Project) {
    std::map<std::string, std::string> names = project_names(all_calls.by_log());
    for (UsageRow& row : report.rows) row.name = names[row.key];
  }
  std::ranges::stable_sort(report.rows, std::greater(), [](const UsageRow& row) {
    return std::pair(row.bill.priced_dollars, row.bill.tokens.total());
  });
  return report;
}

Json usage_report_json(const UsageReport& report) {
  const Json unlogged = Json::object({
      {"tokens", tokens_json(report.unlogged.tokens)},
      {"allTokens", report.unlogged.tokens.total()},
      {"usd", dollars_json(report.unlogged.dollars())},
      {"complete", report.unlogged.unpriced_calls == 0},
  });
  return Json::object(
             {{"by", report.by}, {"timezone", report.timezone}, {"rows", Json::array(report.rows, row_json)}})
      .with_all_of(figures_json(report.total))
      .with({
          {"unpricedModels", Json::array(report.unpriced_models, text_or_null)},
          {"deleted", figures_json(report.deleted)},
          {"unlogged", unlogged},
          {"notes", Json::array(report.notes, price_note_json)},
          {"warnings", Json::array(report.warnings, warning_json)},
      });
}

std::string usage_report_csv(const UsageReport& report) {
  const bool has_titles = report.by == "session";
  std::string csv = fmt::format(
      "{},{}calls,uncachedInputTokens,cacheReadTokens,cacheWriteTokens,outputTokens,allTokens,usd,"
      "unpricedCalls,deletedCalls\n",
      report.by, has_titles ? "title," : "");
  for (const auto& [key, title, name, bill, deleted_calls, by_model] : report.rows) {
    const Tokens& tokens = bill.tokens;
    csv += fmt::format("{},{}{},{},{},{},{},{},{},{},{}\n", csv_cell(key),
                       has_titles ? csv_cell(title) + ',' : "", bill.calls, tokens.uncached_input,
                       tokens.cache_read, tokens.cache_write, tokens.output, tokens.total(),
                       bill.dollars() ? fmt::format("{:.6f}", *bill.dollars()) : "", bill.unpriced_calls,
                       deleted_calls);
  }
  return csv;
}

}  // namespace wi::usage
