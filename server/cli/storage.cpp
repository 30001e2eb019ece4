#include "cli/storage.h"

#include <fmt/format.h>

#include "api/filters.h"
#include "api/storage.h"
#include "api/wording.h"
#include "base/calendar.h"
#include "cli/query_commands.h"
#include "cli/report_rows.h"
#include "cli/table.h"

namespace wi::cli {
namespace {

using housekeeping::Storage;

std::string file_count(const Amount& amount) {
  return api::with_separators(static_cast<std::int64_t>(amount.files));
}

std::string amounts_table(const Storage& storage, const Terminal& terminal) {
  Table table(
      {{"Disk use"}, {"Size", Table::Fit::Right}, {"Files", Table::Fit::Right}, {"", Table::Fit::Shrink}});
  const auto whole = static_cast<double>(std::max<std::uint64_t>(1, storage.total.bytes));
  for (const Storage::OfAgent& agent : storage.agents) {
    if (agent.total.files == 0) continue;
    table.add({{agent.name, Tone::Strong},
               {api::size_text(agent.total.bytes), Tone::Strong},
               {file_count(agent.total)},
               {agent.home, Tone::Faint}});
    for (const auto& [category, amount] : agent.amounts) {
      if (amount.files == 0) continue;
      table.add({{fmt::format("  {}", api::category_name(category))},
                 {api::size_text(amount.bytes)},
                 {file_count(amount)},
                 {cells(100 * static_cast<double>(amount.bytes) / whole, 20), Tone::Calm}});
    }
  }
  table.add({{"Total", Tone::Strong},
             {api::size_text(storage.total.bytes), Tone::Strong},
             {file_count(storage.total)}});
  return table.text(terminal);
}

std::string largest_table(const Storage& storage, const Terminal& terminal) {
  Table table({{"Largest"},
               {"Size", Table::Fit::Right},
               {"Title", Table::Fit::Shrink},
               {"Project", Table::Fit::Shrink},
               {"Agent"},
               {"Last activity"}});
  for (const Storage::Holder& holder : storage.largest) {
    table.add({{short_id(holder.id), Tone::Faint},
               {api::size_text(holder.amount.bytes)},
               holder.is_leftover ? Table::Cell{"(files of a session that is gone)", Tone::Faint}
                                  : Table::Cell{holder.title},
               {std::string(api::project_name(holder.cwd))},
               {holder.agent},
               {time_or_dash(holder.updated_at)}});
  }
  return table.text(terminal);
}

std::string suggestions_table(const Storage& storage, const Terminal& terminal) {
  const std::vector<api::Suggestion> suggestions = api::suggestions_for(storage);
  if (suggestions.empty() && storage.trash.files == 0) return "There is nothing to clean.\n";
  Table table({{"Could be freed", Table::Fit::Right}, {"Files", Table::Fit::Right}, {"Preview it with"}});
  const auto add = [&](const Amount& amount, const std::string& command) {
    table.add({{api::size_text(amount.bytes)}, {file_count(amount)}, {"workspace-inspector " + command}});
  };
  for (const api::Suggestion& suggestion : suggestions) add(suggestion.amount, suggestion.command());
  if (storage.trash.files > 0) add(storage.trash, "trash empty");
  return table.text(terminal);
}

std::string show_storage(Invocation& invocation) {
  const Storage storage = api::measure_storage(invocation.service, invocation.parameters);
  if (invocation.format == Format::Json) return api::storage_json(storage).text() + '\n';
  log_warnings(storage.warnings);
  return storage_report(storage, Terminal::for_table());
}

std::string show_trash(Invocation& invocation) {
  const api::TrashList trash = api::list_trash(invocation.service);
  if (invocation.format == Format::Json) return api::trash_json(trash).text() + '\n';
  log_warnings(trash.warnings);
  if (trash.items.empty()) return "The trash is empty.\n";

  Table table({{"Id"},
               {"Title", Table::Fit::Shrink},
               {"Agent"},
               {"Deleted"},
               {"Size", Table::Fit::Right},
               {"Files", Table::Fit::Right}});
  for (const api::Trashed& item : trash.items) {
    table.add({{item.id, Tone::Faint},
               {item.title},
               {item.agent},
               {local_time(item.deleted_at)},
               {api::size_text(item.amount.bytes)},
               {file_count(item.amount)}});
  }
  return fmt::format("{}\nThe trash holds {}.\n", table.text(Terminal::for_table()),
                     api::amount_text(trash.amount));
}

}  // namespace

std::string storage_report(const Storage& storage, const Terminal& terminal) {
  const std::string largest = storage.largest.empty() ? "" : largest_table(storage, terminal) + '\n';
  return amounts_table(storage, terminal) + '\n' + largest + suggestions_table(storage, terminal);
}

std::vector<QueryCommand> storage_commands() {
  return {
      {nullptr,
       "storage",
       "Say what takes up disk, and what could be freed",
       "--top 20",
       {kAgentOption, {"--top", "limit", "N", "How many of the largest sessions; by default 10"}},
       show_storage},
      {"trash", "list", "List what is in the trash", "--json", {}, show_trash},
  };
}

}  // namespace wi::cli
