#include "features/breakpoints/store.h"

#include <fmt/format.h>
#include <sqlite3.h>

#include <algorithm>
#include <array>
#include <set>

#include "agents/common/json_lines.h"
#include "base/calendar.h"
#include "base/fs/dir_entry_handle.h"
#include "base/hash.h"
#include "base/json.h"
#include "base/limits.h"
#include "base/text/text.h"

namespace wi::breakpoints {
namespace {

constexpr const char* kArmedFile = "armed";
constexpr const char* kLocksFolder = "holds";

/// Returns the rule as state.db stores it. A disabled rule of the config file is recognised by this text.
std::string definition_of(const BreakRule& rule) {
  return Json::object(rule.values(), std::identity()).text();
}

BreakRule parse_definition(std::string_view definition) {
  BreakRule::Values values;
  read_json_text(definition, [&](fields::Object& object) {
    fields::for_each_field(object, [&](std::string_view key, fields::Value value) {
      values.emplace(key, fields::text_of(value));
    });
  });
  return BreakRule::from(values, "/");
}

std::string mark_of_disabled(const SavedRule& rule) {
  return rule.is_from_config() ? fmt::format("disabled-{:016x}", stable_hash(definition_of(rule)))
                               : "disabled-" + rule.id;
}

void unmark_disabled(const Store& store, const SavedRule& rule) {
  DirEntryHandle::make(store.folder, mark_of_disabled(rule)).remove();
}

}  // namespace

StateDatabase Store::open_or_read(const Path& state_folder, std::chrono::milliseconds timeout) {
  try {
    return StateDatabase(state_folder, timeout);
  } catch (const SQLite::Exception& error) {
    constexpr std::array kWriteErrors{SQLITE_IOERR, SQLITE_FULL, SQLITE_READONLY, SQLITE_CANTOPEN};
    if (std::ranges::count(kWriteErrors, error.getErrorCode()) == 0 ||
        status_of(StateDatabase::file_in(state_folder)).value_or(FileStatus{}).size == 0)
      throw;
    return {state_folder, Database::ReadOnly{}};
  }
}

std::optional<FileHandle> Store::try_to_lock(const std::string& name) const {
  create_private_folder(folder / kLocksFolder);
  create_private_folder(folder / kLocksFolder / name);
  return wi::try_to_lock(folder / kLocksFolder / name);
}

bool Store::is_locked(const std::string& name) const {
  return !wi::try_to_lock(folder / kLocksFolder / name);
}

void Store::remove_lock(const std::string& name) const {
  if (const std::optional<DirEntryHandle> entry = DirEntryHandle::find(folder / kLocksFolder, name))
    entry->remove_folder_if_empty();
}

bool is_marked_armed(const Path& state_folder) {
  return status_of(state_folder / kArmedFile).has_value();
}

void mark_armed(const Store& store) {
  if (!is_marked_armed(store.folder)) create_private_file(store.folder / kArmedFile, "");
}

bool has_armed_rule_or_step(Store& store) {
  return store.database
      .query(
          "SELECT 1 FROM rules WHERE is_enabled AND definition ->> 'action' <> 'log' UNION ALL SELECT 1 FROM "
          "steps WHERE until > ?",
          milliseconds_now())
      .next_row();
}

void unmark_if_disarmed(Store& store) {
  const auto transaction = store.database.begin_writing();
  if (!has_armed_rule_or_step(store)) DirEntryHandle::make(store.folder, kArmedFile).remove();
}

/// Every change to a task adds a line to its timeline, except the outcome of its clean-up.
std::string tasks_revision(Store& store) {
  auto row = store.database.query(
      "SELECT (SELECT max(rowid) FROM task_lines), (SELECT count(*) FROM tasks WHERE on_end_error <> '')");
  row.next_row();
  return fmt::format("{} {}", row.integer(0), row.integer(1));
}

std::vector<SavedRule> rules_in(Store& store) {
  std::set<std::string> disabled;
  for (auto rows = store.database.query("SELECT definition FROM disabled_config_rules"); rows.next_row();)
    disabled.insert(rows.bytes(0));

  std::vector<SavedRule> rules;
  rules.reserve(store.settings.rules.size());
  for (const BreakRule& rule : store.settings.rules) {
    rules.push_back({rule, fmt::format("c{}", rules.size() + 1),
                     disabled.empty() || !disabled.contains(definition_of(rule))});
  }
  for (auto rows = store.database.query("SELECT id, definition, is_enabled FROM rules ORDER BY id");
       rows.next_row();) {
    rules.push_back({parse_definition(rows.view(1)), std::to_string(rows.integer(0)), rows.flag(2)});
  }
  for (SavedRule& rule : rules)
    rule.is_enabled = rule.is_enabled && !status_of(store.folder.native() + '/' + mark_of_disabled(rule));
  return rules;
}

SavedRule find_rule(Store& store, const std::string& id) {
  const std::vector<SavedRule> rules = rules_in(store);
  const auto found = std::ranges::find(rules, ascii_lowercase(trim(id)), &SavedRule::id);
  if (found != rules.end()) return *found;
  throw Error(ErrorKind::NotFound, "rule-not-found",
              fmt::format(R"(No rule has the id "{}". `break list` gives them.)", excerpt(id, 40)));
}

SavedRule add_rule(Store& store, const BreakRule& rule) {
  auto transaction = store.database.begin_writing();
  if (store.database.query("SELECT 1 FROM rules LIMIT 1 OFFSET ?", std::int64_t{limits::kRules - 1})
          .next_row()) {
    throw Error(ErrorKind::Conflict, "too-many-rules",
                fmt::format("There are {} rules already. Remove some.", limits::kRules));
  }
  store.database.run("INSERT INTO rules VALUES (NULL, ?, 1)", definition_of(rule));
  SavedRule added{rule, std::to_string(store.database.last_key())};
  if (rule.action != BreakAction::Log) mark_armed(store);
  transaction.commit();
  unmark_disabled(store, added);
  return added;
}

void remove_rule(Store& store, const SavedRule& rule) {
  if (rule.is_from_config())
    throw Error(ErrorKind::Conflict, "rule-in-config",
                fmt::format("Rule {} is in the config file. Remove it there, or disable it.", rule.id));
  store.database.run("DELETE FROM rules WHERE id = ?", rule.id);
  unmark_disabled(store, rule);
  unmark_if_disarmed(store);
}

void set_rule_enabled(Store& store, const SavedRule& rule, bool is_enabled) {
  try {
    auto transaction = store.database.begin_writing();
    if (!is_enabled) {
      disable_rule(store, rule);
    } else if (rule.is_from_config()) {
      store.database.run("DELETE FROM disabled_config_rules WHERE definition = ?", definition_of(rule));
    } else {
      store.database.run("UPDATE rules SET is_enabled = 1 WHERE id = ?", rule.id);
      if (rule.action != BreakAction::Log) mark_armed(store);
    }
    transaction.commit();
    unmark_if_disarmed(store);
  } catch (const SQLite::Exception&) {
    if (is_enabled) throw;
    disable_rule_by_mark(store, rule);
  }
  if (is_enabled) unmark_disabled(store, rule);
}

void disable_rule_by_mark(const Store& store, const SavedRule& rule) {
  create_private_file(store.folder / mark_of_disabled(rule), "");
}

bool disable_rule(Store& store, const SavedRule& rule) {
  if (rule.is_from_config()) {
    store.database.run("INSERT OR IGNORE INTO disabled_config_rules VALUES (?)", definition_of(rule));
  } else {
    store.database.run("UPDATE rules SET is_enabled = 0 WHERE id = ? AND is_enabled", rule.id);
  }
  return store.database.has_changed_rows();
}

}  // namespace wi::breakpoints
