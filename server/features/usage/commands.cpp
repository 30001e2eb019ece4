#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/formatting.h"
#include "base/log.h"
#include "base/text/text.h"
#include "cli/table.h"
#include "features/usage/feature.h"
#include "features/usage/report.h"

namespace wi::usage {
namespace {

using Fit = Table::Fit;

void add_row(Table& table, const std::string& name, const Bill& bill, const Currency& currency,
             std::optional<Tone> tone) {
  std::vector<Table::Cell> row{{name, tone}};
  const Tokens& tokens = bill.tokens;
  for (const std::int64_t count : {bill.calls, tokens.uncached_input, tokens.cache_read, tokens.cache_write,
                                   tokens.output, tokens.total()}) {
    row.push_back({with_separators(count), tone});
  }
  row.push_back({bill_text(bill, currency), tone});
  table.add(std::move(row));
}

std::string footnotes(const UsageReport& report, const Currency& currency) {
  std::string text;
  if (report.deleted.calls > 0) {
    text += fmt::format("* Includes calls from logs that have since been deleted: {} in all, {}.\n",
                        with_separators(report.deleted.calls), bill_text(report.deleted, currency));
  }
  if (report.total.unpriced_calls > 0) {
    text += printable(fmt::format("+ Leaves out {} to {}. `prices update` or `prices set` adds a price.",
                                  counted(report.total.unpriced_calls, "unpriced call"),
                                  models_text(report.unpriced_models))) +
            '\n';
  }
  if (report.unlogged.calls > 0) {
    text += fmt::format(
        "Not in the total: {} ({}) that only the agent's own tally knows of, as for summaries and titles.\n",
        counted(report.unlogged.tokens.total(), "token"), bill_text(report.unlogged, currency));
  }
  for (const PriceNote& note : report.notes) text += printable(note.message) + '\n';
  text += exchange_rate_line(currency);
  return text.empty() ? "" : '\n' + text;
}

std::string run_usage(Invocation& invocation) {
  const bool is_csv = invocation.parameters.flag("csv", false);
  if (is_csv && invocation.wants_json())
    throw Error(ErrorKind::BadInput, "wrong-usage", "Give --json or --csv, not both.");
  const UsageReport report = report_usage(invocation.service, invocation.parameters);
  if (invocation.wants_json()) return usage_report_json(report).text() + '\n';
  for (const Warning& warning : report.warnings) {
    // The warning about the index has been logged already.
    if (warning.code != "index-unavailable") log::warning(warning.message);
  }
  if (is_csv) return usage_report_csv(report);
  const Currency currency = invocation.service.config()->settings.currency;
  if (report.rows.empty()) return "No model calls.\n" + footnotes(report, currency);

  std::string heading(report.by == "week" ? "week of" : report.by);
  heading.front() = static_cast<char>(heading.front() - 'a' + 'A');
  Table table({{heading, Fit::Shrink},
               {"Calls", Fit::Right},
               {"Input", Fit::Right},
               {"Cache read", Fit::Right},
               {"Cache write", Fit::Right},
               {"Output", Fit::Right},
               {"All tokens", Fit::Right},
               {"Cost", Fit::Right}});
  for (const UsageRow& row : report.rows) {
    const std::string name = report.by == "session" ? short_id(row.key) + ' ' + row.title : row.key;
    add_row(table, (row.deleted_calls > 0 ? "* " : "") + (name.empty() ? "Unknown" : name), row.bill,
            currency, std::nullopt);
  }
  add_row(table, "Total", report.total, currency, Tone::Strong);
  return table.text(Terminal::for_table()) + footnotes(report, currency);
}

}  // namespace

std::vector<Command> commands() {
  return {
      {HelpSection::Everyday,
       "usage",
       "Total the tokens and cost of every agent's calls",
       "--by month --timezone UTC",
       {{"--by", "by", "WHAT", "hour, day (the default), week, month, model, project, agent or session"},
        kSinceOption,
        kUntilOption,
        kTimezoneOption,
        kAgentOption,
        kProjectOption,
        kExactProjectOption,
        {"--csv", "csv", nullptr, "Print CSV"}},
       run_usage},
  };
}

}  // namespace wi::usage
