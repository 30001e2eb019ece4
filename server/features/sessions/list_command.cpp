#include "features/sessions/list_command.h"

#include <fmt/format.h>

#include "app/formatting.h"
#include "cli/table.h"

namespace wi::sessions {
namespace {

using Fit = Table::Fit;

Tone tone_of(SessionStatus status) {
  if (status == SessionStatus::Running || status == SessionStatus::Active) return Tone::Info;
  return status == SessionStatus::Unreadable ? Tone::Error : Tone::Faint;
}

Table::Cell gauge_cell(const ContextFigures& context) {
  const std::optional<double> percent = context.percent();
  if (!percent) return {std::string(kUnknown)};
  return {fmt::format("{} {}{:.0f}%", bar_cells(*percent, 5), context.is_window_assumed ? "≈" : "", *percent),
          tone_of_pressure(*percent)};
}

void add_row(Table& table, const ListRow& row, const Currency& currency, std::string_view indent) {
  const IndexedLog& log = *row.node->log;
  const auto if_readable = [&](const std::string& text) {
    return row.session.summary.about.why_no_figures() ? std::string(kUnknown) : text;
  };
  table.add({
      {short_id(log.id), Tone::Faint},
      row.node->work.wait
          ? Table::Cell{"waiting", Tone::Warning}
          : Table::Cell{std::string(status_name(row.node->status)), tone_of(row.node->status)},
      {fmt::format("{}{}", indent, title_of(row.session))},
      {std::string(project_name(log.project_folder))},
      {std::string(log.agent)},
      {time_or_dash(row.node->activity.updated_at)},
      {if_readable(compact_count(row.session.summary.tokens.total()))},
      {if_readable(bill_text(row.cost, currency))},
      gauge_cell(row.session.summary.context),
      {size_text(row.bytes)},
  });
  for (const ListRow& subagent : row.subagents) add_row(table, subagent, currency, "└ ");
}

}  // namespace

std::string sessions_table(const std::vector<ListRow>& rows, const Currency& currency) {
  Table table({{"Id"},
               {"Status"},
               {"Title", Fit::Shrink},
               {"Project", Fit::Shrink},
               {"Agent"},
               {"Last activity"},
               {"Tokens", Fit::Right},
               {"Cost", Fit::Right},
               {"Context"},
               {"Size", Fit::Right}});
  for (const ListRow& row : rows) add_row(table, row, currency, "");
  return table.text(Terminal::for_table()) + exchange_rate_line(currency);
}

}  // namespace wi::sessions
