#include <doctest/doctest.h>
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <functional>

#include "agents/registry.h"
#include "base/process/platform.h"
#include "features/storage/backup.h"
#include "features/storage/backup_restore.h"
#include "features/storage/cleaning.h"
#include "features/storage/deletion.h"
#include "features/storage/disk_usage.h"
#include "features/storage/running_sessions.h"
#include "features/storage/selection.h"
#include "features/storage/trash.h"
#include "support.h"

namespace wi::storage::decision_tests {
namespace {

using Age = std::chrono::minutes;
using std::chrono::days;
using Ids = std::vector<std::string>;

constexpr int kIdleMinutes = 10;
constexpr Age kIdle{60};

Confirmation forced() {
  return {.is_forced = true};
}

void add_word(std::string& text, std::string_view word) {
  text += text.empty() ? "" : " ";
  text += word;
}

/// Returns the code of the Error that `work` throws, or "no error".
std::string error_of(const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    return error.code();
  }
  return "no error";
}

/// Returns the category, followed by the owner if there is one.
std::string category_and_owner(StorageCategory category, const std::string& owner) {
  return std::string(category_name(category)) + (owner.empty() ? "" : " of " + owner);
}

/// Returns the names of the handled files in order, then each skipped and each failed subject with its code.
std::string outcome(const OperationReport& report) {
  const auto name_of = [](const std::string& path) { return path.substr(path.rfind('/') + 1); };
  std::string text;
  for (const OperationReport::Handled& handled : report.handled) {
    for (const OperationReport::File& file : handled.files) add_word(text, name_of(file.path));
    for (const std::string& store : handled.records) add_word(text, "row:" + store);
  }
  for (const auto& problem : report.skipped)
    add_word(text, "skipped:" + name_of(problem.subject) + ':' + problem.code);
  for (const auto& problem : report.failed)
    add_word(text, "failed:" + name_of(problem.subject) + ':' + problem.code);
  return text;
}

/// Every agent's home and a state folder, all in one temporary folder. Paths are relative to that folder.
struct Homes {
  void write(const std::string& path, Age age = kIdle, std::string_view content = "x") const {
    test::write_file(top / path, content);
    std::filesystem::last_write_time(std::filesystem::path(top / path),
                                     std::filesystem::file_time_type::clock::now() - age);
  }

  /// Writes a DSH log with one prompt. Version 0 is `session.jsonl`, and version 1 supersedes it.
  void write_log(const std::string& id, int version = 0, Age age = kIdle, std::string_view prompt = "hello",
                 std::string_view more_header = "") const {
    test::DshLog log(version, more_header, id);
    log.prompt(prompt);
    write(fmt::format("dsh/sessions/--p--/{}/session{}.jsonl", id, version == 0 ? "" : ".v1"), age,
          log.text());
  }

  void write_subagent(const std::string& id, const std::string& parent, Age age = kIdle) const {
    write_log(id, 0, age, "hello", fmt::format(R"(,"origin":"subagent","parentSession":"{}")", parent));
  }

  /// Writes a row into WorkBuddy's database.
  void write_row(const std::string& id, std::string_view status) const {
    const std::string value = fmt::format(R"({{"conversationId":"{}","status":"{}"}})", id, status);
    const AgentRecord row{"codebuddy-sessions.vscdb", id, {{"key", "session:" + id}, {"value", value}}};
    REQUIRE_FALSE(agent("workbuddy").storage_layout().restore_record(row).has_value());
  }

  /// Leaves the lock file that WorkBuddy holds while it runs, with this process as its owner.
  void start_workbuddy() const {
    write("config/WorkBuddy/code.lock", kIdle, std::to_string(platform::process_id()));
  }

  bool has(const std::string& path) const { return status_of(top / path).has_value(); }
  std::string read(const std::string& path) const { return InputFile(top / path).read_at(0, 4096); }

  /// Returns the paths of the files beneath `path`, sorted.
  std::string files_in(const std::string& path) const {
    std::set<std::string> paths;
    for (const TreeEntry& entry : list_tree(top / path)) {
      if (entry.status.kind != FileKind::Folder) paths.insert(entry.path);
    }
    std::string text;
    for (const std::string& each : paths) add_word(text, each);
    return text;
  }

  const AgentStorage& agent(std::string_view name) const { return *context.find_agent_storage(name); }

  std::vector<Selection> select(const Ids& typed) {
    sessions = context.history->all_sessions().sessions();
    inventories = take_inventories(context.agent_storages);
    return select_sessions(typed, sessions, inventories, Trash(context).entries());
  }

  /// Returns each selected id, joined to its subagents' ids by plus signs.
  std::string selected_ids(const Ids& typed) {
    std::string text;
    for (const Selection& selection : select(typed)) {
      add_word(text, selection.files.id);
      for (const std::string& id : selection.files.subagent_ids) text += '+' + id;
    }
    return text;
  }

  std::string why_running(std::string_view agent_name, const std::string& id) const {
    const Inventory inventory(agent(agent_name));
    const std::string reason = RunningSessionCheck(context, inventory).why_running(id).value_or("idle");
    return reason.substr(0, reason.find_first_of(",;"));
  }

  OperationReport run_clean(StorageCategory category, const Confirmation& confirmation = forced(),
                            std::optional<std::size_t> keep_days = std::nullopt) const {
    CleanRule rule = *std::ranges::find(kCleanRules, category, &CleanRule::category);
    rule.keep_days = keep_days.value_or(rule.keep_days);
    return clean(context, rule, "", confirmation);
  }

  OperationReport run_delete(const Ids& ids, const Confirmation& confirmation = forced(),
                             DeletionScope scope = DeletionScope::Whole) const {
    return delete_sessions(context, ids, scope, confirmation);
  }

  std::string restore(const std::string& id) const { return outcome(restore_from_trash(context, {id})); }
  std::size_t trash_size() const { return Trash(context).entries().size(); }

  TemporaryFolder folder;
  Path top = folder.path();
  Progress progress;
  StorageContext context{std::make_shared<History>(agents_in(top), std::nullopt), top / "state", kIdleMinutes,
                         progress};
  std::vector<IndexedLog> sessions;  ///< The latest `select` result points into this and `inventories`.
  std::vector<Inventory> inventories;
};

}  // namespace

// How a path is classified.

TEST_CASE("a longer rule beats a shorter one, and a later rule beats an earlier one") {
  using enum StorageCategory;
  const Classifier classifier(
      {{"a/deep/", DiagnosticLogs}, {"a/", Cache}, {"*.txt", Crashes}, {"b.*", Artifacts}});
  const auto category_of = [&](std::string_view path) {
    return std::string(category_name(classifier.classify(path, FileKind::Regular).category));
  };
  CHECK(category_of("a/file") == "cache");
  CHECK(category_of("a/deep/er/file") == "logs");
  CHECK(category_of("c.txt") == "crashes");
  CHECK(category_of("b.txt") == "artifacts");
  CHECK(category_of("c.md") == "other");
}

TEST_CASE_FIXTURE(Homes, "each agent's layout gives a path its category and its owner") {
  using enum FileKind;
  struct Case {
    const char* agent;
    const char* root;
    std::string path;
    FileKind kind;
    std::string expected;
  };
  const Case cases[] = {
      {"claude", "projects", "p/s1.jsonl", Regular, "sessions of s1"},
      {"claude", "projects", "p/s1/subagents/agent-a.jsonl", Regular, "sessions of s1"},
      {"claude", "projects", "p/s1/tool-results/out.txt", Regular, "artifacts of s1"},
      {"claude", "projects", "p/memory/MEMORY.md", Regular, "other"},
      // `{id}` takes the shortest text that fits, but never an empty one.
      {"claude", "home", "todos/a-b-agent-c-agent-d.json", Regular, "artifacts of a-b"},
      {"claude", "projects", "p/.jsonl", Regular, "other"},
      {"dsh", "sessions", "--p--/a~003Ab/session.jsonl", Regular, "sessions of a:b"},
      {"codex", "sessions", "2026/03/01/rollout-2026-03-01T14-05-00-t1.jsonl.zst", Regular, "sessions of t1"},
      {"codex", "home", "archived_sessions/rollout-2026-03-01T14-05-00-t1_r2.jsonl", Regular,
       "sessions of t1"},
      {"claude", "projects", "p/s1.orphaned-17-ab.jsonl", Regular, "sessions of s1"},
      {"claude", "projects", "p/s1.jsonl.superseded-17", Regular, "sessions of s1"},
      // A rule with a final slash fits only folders, and a rule without one fits no folder.
      {"claude", "projects", "p/s1", Folder, "sessions of s1"},
      {"claude", "projects", "p/s1", Regular, "other"},
      {"claude", "projects", "p/s1", Link, "other"},
      {"claude", "home", "todos/a-agent-b.json", Folder, "other"},
      // The folders that hold many sessions' files stay.
      {"claude", "projects", "p", Folder, "other"},
      {"claude", "home", "debug", Folder, "other"},
      {"claude", "home", "debug/old", Folder, "logs"},
      {"claude", "home", "debug/socket", Special, "other"},
      {"claude", "home", "settings.json", Regular, "other"},
      {"dsh", "sessions", ".segments/s1/session.jsonl", Regular, "other"},
      {"dsh", "sessions", "--p--/s1/next.tmp", Regular, "cache of s1"},
      {"dsh", "home", "attachments/v1/objects/ab/cd", Regular, "attachments"},
      {"workbuddy", "app", "Network/Cookies", Regular, "other"},
  };
  for (const Case& each : cases) {
    CAPTURE(each.path);
    const AgentStorage& agent_storage = agent(each.agent);
    const StorageRoot& root = *std::ranges::find(agent_storage.roots(), each.root, &StorageRoot::name);
    const StoredItem item = agent_storage.describe(root, each.path, {.kind = each.kind});
    CHECK(category_and_owner(item.category, item.owner) == each.expected);
  }
}

TEST_CASE_FIXTURE(Homes, "unknown files and credentials outlast every clean-up and delete") {
  for (const char* path : {"settings.json", "projects/p/memory/MEMORY.md", "projects/p/notes.txt",
                           "projects/p/s1.jsonl", "debug/a.txt", "file-history/s1/v1", ".credentials.json"})
    write(std::string("claude/") + path, days(100));
  std::filesystem::create_hard_link(std::filesystem::path(top / "claude/.credentials.json"),
                                    std::filesystem::path(top / "claude/debug/key"));

  for (const CleanRule& rule : kCleanRules) run_clean(rule.category);
  run_delete({"s1"});
  CHECK(files_in("claude") ==
        ".credentials.json debug/key projects/p/memory/MEMORY.md projects/p/notes.txt settings.json");
}

TEST_CASE_FIXTURE(Homes, "a stored name is admitted only for a session's file or an attachment in a root") {
  const std::pair<std::string, std::string> cases[] = {
      {"sessions/--p--/s1/session.jsonl", "sessions of s1"},
      {"home/attachments/v1/objects/ab", "attachments"},
      {"home/.credentials.yaml", "refused"},
      {"home/cache/attachments/ab", "refused"},
      {"sessions/--p--/loose.txt", "refused"},
      {"elsewhere/--p--/s1/session.jsonl", "refused"},
      {"sessions/--p--/s1/../../../.env", "refused"},
      {"sessions/--p--/s1/./session.jsonl", "refused"},
      {"sessions/--p--/s1//session.jsonl", "refused"},
      {"/sessions/--p--/s1/session.jsonl", "refused"},
      {"sessions", "refused"},
      {"", "refused"},
  };
  for (const auto& each : cases) {
    CAPTURE(each.first);
    const auto item = agent("dsh").admit_stored_name(each.first, {.kind = FileKind::Regular});
    CHECK((item ? category_and_owner(item->category, item->owner) : "refused") == each.second);
  }
}

// What each clean-up takes and keeps.

TEST_CASE_FIXTURE(Homes, "logs are kept for 7 days unless told otherwise, and do not go to the trash") {
  write("claude/debug/over-7", days(7) + Age(5));
  write("claude/debug/under-7", days(7) - Age(5));
  write("codex/log/new", Age(0));
  CHECK(outcome(run_clean(StorageCategory::DiagnosticLogs, {}, 8)).empty());
  CHECK(outcome(run_clean(StorageCategory::DiagnosticLogs, {}, 1)) == "over-7 under-7");
  CHECK(outcome(run_clean(StorageCategory::DiagnosticLogs, {}, 0)) == "over-7 under-7 new");
  CHECK(outcome(clean(context, {StorageCategory::DiagnosticLogs, 0, false}, "codex", {})) == "new");

  CHECK(outcome(run_clean(StorageCategory::DiagnosticLogs)) == "over-7");
  CHECK(files_in("claude") == "debug/under-7");
  CHECK_FALSE(has("state"));
}

TEST_CASE_FIXTURE(Homes, "a cache goes at any age, unless it may be a write in progress") {
  write("dsh/cache/attachments/new", Age(0));
  write("dsh/attachments/v1/tmp/abandoned", Age(kIdleMinutes + 2));
  write("dsh/attachments/v1/tmp/active", Age(kIdleMinutes - 2));
  CHECK(outcome(run_clean(StorageCategory::Cache)) == "abandoned new skipped:active:may-be-running");
  CHECK(files_in("dsh") == "attachments/v1/tmp/active");
}

TEST_CASE_FIXTURE(Homes, "a running app keeps its caches, but not its crash reports") {
  write("config/WorkBuddy/GPUCache/data");
  write("config/WorkBuddy/CrashReport/dump", Age(0));
  CHECK(outcome(run_clean(StorageCategory::Cache, {})) == "data");
  start_workbuddy();
  CHECK(outcome(run_clean(StorageCategory::Cache)) == "skipped:workbuddy:app-running");
  CHECK(outcome(run_clean(StorageCategory::Crashes)) == "dump");
  CHECK(files_in("config/WorkBuddy") == "GPUCache/data code.lock");
}

TEST_CASE_FIXTURE(Homes, "a session's artifacts go to the trash together, once the newest is 30 days old") {
  write("claude/file-history/old/a", days(31));
  write("claude/session-env/old/b", days(40));
  write("claude/file-history/mixed/c", days(40));
  write("claude/file-history/mixed/d", days(29));
  CHECK(outcome(run_clean(StorageCategory::Artifacts)) == "a b");
  CHECK(files_in("claude") == "file-history/mixed/c file-history/mixed/d");
  CHECK(restore("old") == "a b");
}

TEST_CASE_FIXTURE(Homes, "old artifacts stay while their session needs them or may be running") {
  write("claude/projects/p/kept.jsonl");
  write("claude/projects/p/kept/tool-results/named-by-log", days(40));
  write("claude/projects/p/gone/tool-results/orphan", days(40));
  write("claude/projects/p/busy.jsonl", Age(1));
  write("claude/file-history/busy/in-use", days(40));
  write("workbuddy/tasks/w1/only-with-session", days(40));
  CHECK(outcome(run_clean(StorageCategory::Artifacts)) == "orphan skipped:busy:may-be-running");
}

TEST_CASE_FIXTURE(Homes, "an attachment is cleaned only if it is certain that no log names it") {
  const std::string named(64, 'a');
  const std::string unnamed(64, 'b');
  const std::string objects = "dsh/attachments/v1/objects/";
  write(objects + named, days(40));
  write(objects + unnamed, days(40));
  write(objects + std::string(64, 'c'), Age(1));
  write(objects + "no-hash", days(40));
  write_log("s1", 0, kIdle, "sha256:" + named);
  const auto preview = [&] { return outcome(run_clean(StorageCategory::Artifacts, {}, 0)); };
  CHECK(preview() == unnamed);

  SUBCASE("a log in the trash still counts, until the trash is emptied") {
    run_delete({"s1"});
    CHECK(preview() == unnamed);
    empty_trash(context, {}, forced());
    CHECK(preview() == named + ' ' + unnamed);
  }
  SUBCASE("an unreadable log keeps them all") {
    write("dsh/sessions/--p--/s2/session.jsonl.zstd", kIdle, "this is not zstd");
    CHECK(preview() == "skipped:attachments:unreadable-log");
  }
}

TEST_CASE_FIXTURE(Homes, "a superseded log is cleaned only if the newer one is idle and reads cleanly") {
  for (const char* id : {"busy", "damaged", "only", "sound"}) write_log(id);
  write_log("busy", 1, Age(1));
  write("dsh/sessions/--p--/damaged/session.v1.jsonl", kIdle, "not JSON\n");
  write_log("sound", 1);
  CHECK(outcome(run_clean(StorageCategory::Stale)) ==
        "session.jsonl skipped:busy:may-be-running skipped:damaged:unreadable-log");
  CHECK(files_in("dsh/sessions/--p--/sound") == "session.v1.jsonl");
}

// Which sessions and files a typed id selects.

TEST_CASE_FIXTURE(Homes, "a typed id selects one session with its subagents, but not its forks") {
  write_log("main-100");
  write_log("main-200");
  write_subagent("child", "main-100");
  write_subagent("grandchild", "child");
  write_log("fork", 0, kIdle, "hello", R"(,"parentSession":"main-100")");
  CHECK(selected_ids({"main-100"}) == "main-100+child+grandchild");
  CHECK(selected_ids({"main-2"}) == "main-200");
  CHECK(selected_ids({"200", "main-200", "fork"}) == "fork main-200");
  CHECK(selected_ids({"child"}) == "child+grandchild");
  CHECK(selected_ids({"grandchild", "main-1"}) == "main-100+child+grandchild");
  CHECK(error_of([&] { select({"main"}); }) == "ambiguous-id");
  CHECK(error_of([&] { select({"main-100", "nobody"}); }) == "session-not-found");
  CHECK(error_of([&] { select({""}); }) == "session-not-found");
}

TEST_CASE_FIXTURE(Homes, "two logs that name each other as parent are selected once") {
  write_subagent("a", "b");
  write_subagent("b", "a");
  CHECK(selected_ids({"a", "b"}) == "a+b");
}

TEST_CASE_FIXTURE(Homes, "the ids of leftover files and of the trash can be typed, and can be ambiguous") {
  write_log("abc-1");
  write("claude/file-history/abc-2/leftover");
  CHECK(error_of([&] { select({"abc"}); }) == "ambiguous-id");
  CHECK(outcome(run_delete({"abc-2"})) == "leftover");
  CHECK(error_of([&] { select({"abc"}); }) == "ambiguous-id");
  CHECK(outcome(run_delete({"abc-2"})) == "skipped:abc-2:nothing-to-delete");
}

TEST_CASE_FIXTURE(Homes, "a second delete removes the empty folder that a deleted subagent left") {
  write_log("main");
  write_subagent("child", "main");
  run_delete({"main"});
  create_private_folder(top / "dsh/sessions/--p--/child");
  CHECK(selected_ids({"main"}) == "main+child");
  run_delete({"main"});
  CHECK_FALSE(has("dsh/sessions/--p--/child"));
}

TEST_CASE_FIXTURE(Homes, "a delete takes the record, the artifacts or both") {
  write("claude/projects/p/s1.jsonl");
  write("claude/projects/p/s1/tool-results/result");
  write("claude/file-history/s1/version");
  write("claude/file-history/s10/of-another-session");
  CHECK(outcome(run_delete({"s1"}, {})) == "s1.jsonl result version");
  CHECK(outcome(run_delete({"s1"}, {}, DeletionScope::RecordOnly)) == "s1.jsonl");
  CHECK(outcome(run_delete({"s1"}, {}, DeletionScope::ArtifactsOnly)) == "result version");
}

// On Windows, making a link takes a privilege that the tests may not have.
#ifndef _WIN32
TEST_CASE_FIXTURE(Homes, "a session whose log lies behind a link is not deleted") {
  write("outside/s1.jsonl");
  create_private_folder(top / "claude/projects");
  std::filesystem::create_directory_symlink(top / "outside", top / "claude/projects/p");
  CHECK(outcome(run_delete({"s1"})) == "failed:s1:out-of-reach");
  CHECK(files_in("outside") == "s1.jsonl");
}
#endif

// When a session counts as running.

TEST_CASE_FIXTURE(Homes, "a session may be running if a file of its record changed in the idle minutes") {
  const std::string recent = "it changed in the last 10 min";
  struct Case {
    std::string id;
    std::string path;
    Age age;
    std::string content;
    std::string expected;
  };
  const Case cases[] = {
      {"recent", "projects/p/recent.jsonl", Age(8), "x", recent},
      {"old", "projects/p/old.jsonl", Age(12), "x", "idle"},
      {"ahead", "projects/p/ahead.jsonl", Age(-8), "x", recent},
      {"wrong-clock", "projects/p/wrong-clock.jsonl", Age(-12), "x", "idle"},
      {"empty", "projects/p/empty.jsonl", Age(0), "", "idle"},
      {"parent", "projects/p/parent/subagents/agent-a.jsonl", Age(0), "x", recent},
      {"artifact", "file-history/artifact/version", Age(0), "x", "idle"},
  };
  for (const Case& each : cases) {
    CAPTURE(each.id);
    write("claude/" + each.path, each.age, each.content);
    CHECK(why_running("claude", each.id) == each.expected);
  }
}

TEST_CASE_FIXTURE(Homes, "a session is running if its agent says so, by a process file or by a row") {
  write(fmt::format("claude/sessions/{}.json", platform::process_id()), kIdle, R"({"sessionId":"s1"})");
  write_row("w1", "Working");
  write_row("w2", "Completed");
  CHECK(why_running("claude", "s1") == "the agent says that it is running");
  CHECK(why_running("claude", "s2") == "idle");
  CHECK(why_running("workbuddy", "w1") == "the agent says that it is running");
  CHECK(why_running("workbuddy", "w2") == "idle");
}

TEST_CASE_FIXTURE(Homes, "a session is open until its publisher drops it or ends") {
  const std::string open = "the agent has opened it and may write to it";
  {
    OpenSessionPublisher publisher;
    publisher.publish(context.state_folder, {"s1", "s2"});
    CHECK(why_running("dsh", "s1") == open);
    publisher.publish(context.state_folder, {"s2"});
    CHECK(why_running("dsh", "s1") == "idle");
    CHECK(why_running("dsh", "s2") == open);
  }
  CHECK(why_running("dsh", "s2") == "idle");
}

TEST_CASE_FIXTURE(Homes, "a running subagent stops its parent's delete, and other sessions still go") {
  write_log("main");
  write_subagent("child", "main", Age(1));
  write_log("other");
  CHECK(outcome(run_delete({"main", "other"})) == "session.jsonl failed:main:may-be-running");
  CHECK(files_in("dsh/sessions/--p--") == "child/session.jsonl main/session.jsonl");
}

TEST_CASE_FIXTURE(Homes, "a row is neither deleted nor restored while its app runs") {
  write_row("w1", "Completed");
  write_row("w2", "Completed");
  CHECK(outcome(run_delete({"w1"})) == "row:codebuddy-sessions.vscdb");
  start_workbuddy();
  CHECK(outcome(run_delete({"w2"})) == "failed:w2:app-running");
  CHECK(restore("w1") == "failed:w1:app-running");
  write("config/WorkBuddy/code.lock", kIdle, "");
  CHECK(restore("w1") == "row:codebuddy-sessions.vscdb");
}

// Previews and force.

TEST_CASE_FIXTURE(Homes, "without force nothing changes, and with a plan only the previewed files go") {
  write("claude/projects/p/s1.jsonl");
  write("claude/debug/log", days(8));
  std::function<OperationReport(const Confirmation&)> run;
  std::function<void()> add_a_file;
  std::string expected;
  SUBCASE("deleting") {
    run = [&](const Confirmation& confirmation) { return run_delete({"s1"}, confirmation); };
    add_a_file = [&] { write("claude/file-history/s1/more"); };
    expected = "s1.jsonl more";
  }
  SUBCASE("cleaning") {
    run = [&](const Confirmation& confirmation) {
      return run_clean(StorageCategory::DiagnosticLogs, confirmation);
    };
    add_a_file = [&] { write("claude/debug/more", days(8)); };
    expected = "log more";
  }
  SUBCASE("emptying the trash") {
    run_delete({"s1"});
    run = [&](const Confirmation& confirmation) { return empty_trash(context, {"s1"}, confirmation); };
    add_a_file = [&] { test::write_file(Trash(context).entries().at(0).files() / "projects/p/z", "x"); };
    expected = "s1.jsonl z";
  }
  const std::string old_plan = run({}).digest();
  add_a_file();
  const std::string before = files_in(".");

  const OperationReport preview = run({.plan = old_plan});
  CHECK(preview.is_preview);
  CHECK(outcome(preview) == expected);
  CHECK(error_of([&] { run({true, old_plan}); }) == "plan-changed");
  CHECK(files_in(".") == before);

  const OperationReport done = run({true, preview.digest()});
  CHECK_FALSE(done.is_preview);
  CHECK(outcome(done) == expected);
  for (const OperationReport::File& file : done.handled.at(0).files) CHECK_FALSE(status_of(file.path));
}

TEST_CASE_FIXTURE(Homes, "while one operation holds the lock, another may preview but not delete") {
  write_log("s1");
  const FileHandle lock = context.lock();
  CHECK(outcome(run_delete({"s1"}, {})) == "session.jsonl");
  CHECK(error_of([&] { run_delete({"s1"}); }) == "housekeeping-busy");
}

// The order in which files leave and return.

TEST_CASE_FIXTURE(Homes, "subagents and superseded logs leave before the main log, and return after it") {
  write_log("main");
  write_log("main", 1);
  write_subagent("child", "main");
  const std::string all_files = files_in("dsh/sessions/--p--");

  SUBCASE("a whole delete and restore") {
    run_delete({"main"});
    CHECK_FALSE(has("dsh/sessions/--p--/main"));
    const OperationReport report = restore_from_trash(context, {"main"});
    std::string order;
    for (const OperationReport::File& file : report.handled.at(0).files)
      add_word(order, Path(file.path).lexically_relative(top / "dsh/sessions/--p--").native());
    CHECK(order == "main/session.v1.jsonl main/session.jsonl child/session.jsonl");
  }
  SUBCASE("a delete that fails at each file in turn") {
    const std::pair<std::string, std::string> failing_and_left[] = {
        {"--p--/child/session.jsonl", all_files},
        {"--p--/main/session.jsonl", "main/session.jsonl main/session.v1.jsonl"},
        {"--p--/main/session.v1.jsonl", "main/session.v1.jsonl"},
    };
    for (const auto& each : failing_and_left) {
      SessionFiles files = select({"main"}).at(0).files;
      StoredItem& failing = *std::ranges::find(files.items, each.first, &StoredItem::path);
      // No folder can have so long a name, so the trash cannot take this one file.
      const StorageRoot overlong{std::string(300, 'x'), failing.root->path};
      failing.root = &overlong;
      CHECK_THROWS_AS(Trash(context).put(files), std::system_error);
      CHECK(files_in("dsh/sessions/--p--") == each.second);
      if (trash_size() > 0) restore("main");
    }
  }
  CHECK(files_in("dsh/sessions/--p--") == all_files);
  CHECK(trash_size() == 0);
}

// What a restore refuses.

TEST_CASE_FIXTURE(Homes, "a restore from the trash overwrites nothing, and keeps what it cannot put back") {
  const std::string log = "dsh/sessions/--p--/s1/session.jsonl";
  write_log("s1");
  run_delete({"s1"});

  SUBCASE("an unknown id") {
    CHECK(error_of([&] { restore("s2"); }) == "not-in-trash");
  }
  SUBCASE("a different file of the same name") {
    write(log, kIdle, "newer");
    CHECK(restore("s1") == "skipped:session.jsonl:different-file");
    CHECK(read(log) == "newer");
  }
  SUBCASE("the same session in another project") {
    write("dsh/sessions/--q--/s1/session.jsonl");
    CHECK(restore("s1") == "skipped:s1:session-exists");
    CHECK_FALSE(has(log));
  }
  SUBCASE("a plain log among compressed ones") {
    write("dsh/sessions/--p--/s2/session.jsonl.zstd");
    CHECK(restore("s1") == "failed:s1:logs-do-not-mix");
    CHECK_FALSE(has(log));
  }
  SUBCASE("a file that belongs to no session") {
    test::write_file(Trash(context).entries().at(0).files() / "home/settings.yaml", "x");
    CHECK(restore("s1") == "session.jsonl skipped:settings.yaml:not-a-sessions");
    CHECK_FALSE(has("dsh/settings.yaml"));
  }
  CHECK(trash_size() == 1);
}

TEST_CASE_FIXTURE(Homes, "neither an identical file nor a newer version of the log stops a restore") {
  write_log("s1");
  run_delete({"s1"});
  SUBCASE("an identical file") {
    write_log("s1");
    CHECK(restore("s1").empty());
  }
  SUBCASE("a newer version") {
    write_log("s1", 1);
    CHECK(restore("s1") == "session.jsonl");
  }
  CHECK(trash_size() == 0);
}

TEST_CASE_FIXTURE(Homes, "a backup is restored into another home without overwriting, unless it is damaged") {
  write("claude/projects/p/s1.jsonl", kIdle, "log\n");
  write("claude/file-history/s1/missing");
  write("claude/file-history/s1/same");
  write("claude/file-history/s1/changed");
  const Path archive = top / "backup.tar.zst";
  CHECK(outcome(back_up(context, {"s1"}, "", archive)) == "s1.jsonl changed missing same");
  CHECK(error_of([&] { back_up(context, {"s1"}, "", archive); }) == "file-exists");

  const Homes other;
  const std::string bytes = read("backup.tar.zst");
  write("cut.tar.zst", kIdle, bytes.substr(0, bytes.size() / 2));
  CHECK(error_of([&] { restore_backup(other.context, top / "cut.tar.zst"); }) == "bad-backup");
  CHECK_FALSE(other.has("claude"));

  other.write("claude/file-history/s1/same");
  other.write("claude/file-history/s1/changed", kIdle, "y");
  CHECK(outcome(restore_backup(other.context, archive)) ==
        "s1.jsonl missing skipped:changed:different-file skipped:same:already-there");
  CHECK(other.read("claude/projects/p/s1.jsonl") == "log\n");
  CHECK(other.read("claude/file-history/s1/changed") == "y");
}

}  // namespace wi::storage::decision_tests
