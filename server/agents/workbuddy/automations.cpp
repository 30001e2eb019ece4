#include <fmt/format.h>
#include <toml++/toml.h>

#include <set>
#include <sstream>
#include <system_error>

#include "agents/common/json_lines.h"
#include "agents/workbuddy/agent.h"
#include "agents/workbuddy/app_database.h"
#include "base/limits.h"
#include "base/text/text.h"

namespace wi::workbuddy {
namespace {

/// Parses a JSON array of folders, or else takes the text as one folder.
std::vector<std::string> folders_in(const std::string& text) {
  std::vector<std::string> folders;
  const bool is_list = read_json_text(R"({"all":)" + text + '}', [&](fields::Object& wrapper) {
    for (fields::Value folder : fields::field(wrapper, "all").get_array())
      folders.emplace_back(fields::text(folder));
  });
  return is_list || trim(text).empty() ? folders : std::vector{text};
}

/// A date may be written with quotes or without.
std::string text_at(const toml::table& table, std::string_view key) {
  if (!table[key].is_value()) return "";
  if (const std::optional<std::string> text = table[key].value_exact<std::string>()) return *text;
  std::ostringstream written;
  written << table[key];
  return written.str();
}

Automation from_toml(const std::string& id, const Path& file) {
  const InputFile input(file);
  if (input.status().size > limits::kConfigBytes)
    throw std::system_error(std::make_error_code(std::errc::file_too_large));
  const toml::table table = toml::parse(input.read_at(0, limits::kConfigBytes));
  Automation automation{.id = id,
                        .name = text_at(table, "name"),
                        .prompt = text_at(table, "prompt"),
                        .status = text_at(table, "status"),
                        .schedule_type = text_at(table, "scheduleType"),
                        .rrule = text_at(table, "rrule"),
                        .scheduled_at = text_at(table, "scheduledAt"),
                        .folders = folders_in(text_at(table, "cwds")),
                        .valid_from = text_at(table, "validFrom"),
                        .valid_until = text_at(table, "validUntil"),
                        .max_duration_minutes = parse_count(text_at(table, "maxDurationMinutes")),
                        .source = file};
  if (const toml::array* const folders = table["cwds"].as_array()) {
    for (const toml::node& folder : *folders) automation.folders.push_back(folder.value_or(std::string()));
  }
  return automation;
}

Automation from_row(const AgentRecord& row, const Path& store) {
  const auto text = [&](std::string_view column) {
    const std::optional<std::int64_t> number = row.count(column);
    return number ? std::to_string(*number) : row.text(column);
  };
  return {.id = text("id"),
          .name = text("name"),
          .prompt = text("prompt"),
          .status = text("status"),
          .schedule_type = text("schedule_type"),
          .rrule = text("rrule"),
          .scheduled_at = text("scheduled_at"),
          .folders = folders_in(text("cwds")),
          .valid_from = text("valid_from"),
          .valid_until = text("valid_until"),
          .max_duration_minutes = row.count("max_duration_minutes"),
          .next_run_at = row.count("next_run_at"),
          .last_run_at = row.count("last_run_at"),
          .source = store};
}

}  // namespace

Automations read_automations(const Folders& folders) {
  Automations automations;
  std::set<std::string> in_store;
  try {
    for (const AgentRecord& row : read_table(folders.new_store(), "automations")) {
      const Automation automation = from_row(row, folders.new_store());
      in_store.insert(automation.id);
      if (!is_marked_deleted(row)) automations.found.push_back(automation);
    }
  } catch (const Error& error) {
    automations.warnings.push_back({error.code(), error.what()});
  }

  for (const FolderEntry& entry : entries_of(folders.home / "automations")) {
    const Path file = folders.home / "automations" / entry.name / "automation.toml";
    if (in_store.contains(entry.name) || !status_of(file)) continue;
    try {
      automations.found.push_back(from_toml(entry.name, file));
    } catch (const toml::parse_error& error) {
      automations.warnings.push_back(
          {"bad-automation",
           fmt::format("{}, line {}: {}.", file.string(), error.source().begin.line, error.description())});
    } catch (const std::system_error& error) {
      automations.warnings.push_back(
          {"bad-automation", fmt::format("Cannot read {}: {}.", file.string(), error.code().message())});
    }
  }

  for (Automation& automation : automations.found) {
    automation.status = ascii_lowercase(trim(automation.status));
    automation.schedule_type =
        automation.schedule_type.empty() ? "recurring" : ascii_lowercase(trim(automation.schedule_type));
  }
  return automations;
}

}  // namespace wi::workbuddy
