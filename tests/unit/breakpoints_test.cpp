// Tests what the rule engine decides, and how a task ends, against a real state.db.
#include <doctest/doctest.h>

#include <utility>

#include "base/calendar.h"
#include "config/live_config.h"
#include "features/breakpoints/evaluation.h"
#include "features/breakpoints/hits.h"
#include "features/breakpoints/matching.h"
#include "features/breakpoints/store.h"
#include "features/tasks/tasks.h"
#include "support.h"

namespace wi::breakpoints::unit_tests {
namespace {

using RuleFields = BreakRule::Values;
using wi::test::write_file;

BreakRule rule_of(const RuleFields& fields) {
  return BreakRule::from(fields, ".");
}

PendingCall bash(const std::string& command, const char* session = "one") {
  return {.session_id = session, .tool = "Bash", .arguments = R"({"command":")" + command + R"("})"};
}

/// Returns "yes", "no", or the reason why it cannot be told.
std::string match_of(const RuleFields& fields, const PendingCall& call, const SessionFigures& figures = {}) {
  const Matcher::Result result = Matcher(call, {[&] { return figures; }}).match(rule_of(fields), 1);
  return (result.is_match ? "yes" : result.why_undecided.empty() ? "no" : "") + result.why_undecided;
}

std::string text_of(const CallDecision& decision) {
  if (decision.kind == CallDecision::Kind::Go) return "go" + decision.reason;
  return (decision.kind == CallDecision::Kind::Deny ? "deny: " : "stop: ") + decision.reason;
}

/// A state folder, and a caller that puts calls to the rules in it.
struct Engine {
  TemporaryFolder folder;
  BreakpointSettings settings;
  SessionFigures figures{.why_unknown = "there is no log"};
  Time deadline = milliseconds_now() + 3'600'000;
  /// This runs once during the next pause. Without it the caller leaves at once, so no test can hang.
  std::function<void(Store&, const BreakpointHit&)> during_pause;
  bool stays_until_deadline = false;
  std::string progress;

  /// Opens a connection of its own, as another process would.
  Store open() const { return {folder.path(), settings}; }

  SavedRule arm(const RuleFields& fields) const {
    Store store = open();
    return add_rule(store, rule_of(fields));
  }

  void answer_next_pause(HitState answer, const std::string& message = "") {
    during_pause = [=](Store& store, const BreakpointHit& hit) {
      CHECK(end_pause(store, hit, answer, message));
    };
  }

  std::string decide(const PendingCall& call) {
    std::int64_t paused_id = 0;
    bool stays = stays_until_deadline;
    const auto on_progress = [&](std::optional<std::int64_t> paused_hit) {
      paused_id = paused_hit.value_or(0);
      progress += paused_hit ? "paused " + std::to_string(paused_id) + ';' : "armed;";
    };
    const auto has_left = [&] {
      const auto action = std::exchange(during_pause, nullptr);
      if (!action) return !std::exchange(stays, false);
      Store store = open();
      action(store, find_hit(store, paused_id));
      return false;
    };
    return text_of(
        evaluate_rules(folder.path(), settings, call,
                       {{[&] { return figures; }}, [&] { return deadline; }, on_progress, has_left}));
  }

  /// Lists the rule and the state of each past hit, oldest first.
  std::string hits() const {
    Store store = open();
    std::string text;
    for (const BreakpointHit& hit : past_hits(store, "", {0, 100}))
      text.insert(
          0, (hit.rule_id.empty() ? hit.rule : hit.rule_id) + ' ' + std::string(state_name(hit.state)) + ';');
    return text;
  }

  Path break_database() const {
    Path file = StateDatabase::file_in(folder.path());
    write_file(file, std::string(4096, 'x'));
    return file;
  }
};

struct PatternCase {
  std::string pattern;
  std::string text;
  bool is_match;
};

TEST_CASE("breakpoints: a name pattern takes globs, lists and braces, in any letter case") {
  const PatternCase cases[] = {
      {"bash", "Bash", true},
      {"BASH", "bash", true},
      {"bash", "bashful", false},
      {"*", "Edit", true},
      {"mcp__*", "mcp__github__push", true},
      {"mcp__*", "my_mcp__tool", false},
      {"edit, write", "Write", true},
      {"edit|write", "Edit", true},
      {"edit|write", "Read", false},
      {"{multi,}edit", "MultiEdit", true},
      {"{multi,}edit", "Edit", true},
      {"{multi,}edit", "multi", false},
      {"step[12]", "step2", true},
      {"step[12]", "step[12]", true},
      {"step[12]", "step3", false},
  };
  for (const PatternCase& each : cases) {
    INFO(each.pattern, " on ", each.text);
    CHECK(matches_name(each.text, each.pattern) == each.is_match);
  }
}

TEST_CASE("breakpoints: a path pattern works as in .gitignore") {
  const PatternCase cases[] = {
      {".env", ".env", true},
      {".env", "api/deep/.env", true},
      {".env", ".env.example", false},
      {".env", "prod.env", false},
      {"secrets/", "api/secrets/key.pem", true},
      {"./src/db", "src/db/schema.sql", true},
      {"src/db", "vendor/src/db/schema.sql", false},
      {"src/db", "src/dbx", false},
      {"src/**/*.ts", "src/a.ts", true},
      {"src/**/*.ts", "src/a/b/c.ts", true},
      {"*.{pem,key}", "certs/site.key", true},
      {"*.{pem,key}", "certs/site.crt", false},
      {"app/[id]", "app/[id]/page.tsx", true},
  };
  for (const PatternCase& each : cases) {
    INFO(each.pattern, " on ", each.text);
    CHECK(PathPattern(each.pattern).matches(each.text) == each.is_match);
  }
}

struct RuleCase {
  RuleFields rule;
  std::string expected;
};

void check_rules(const PendingCall& call, const SessionFigures& figures,
                 std::initializer_list<RuleCase> cases) {
  for (const RuleCase& each : cases) {
    INFO(rule_of(each.rule).description());
    CHECK(match_of(each.rule, call, figures) == each.expected);
  }
}

TEST_CASE("breakpoints: a rule matches only if all its conditions and its scope do") {
  const TemporaryFolder folder;
  const Path shop = folder.path() / "clients" / "shop";
  PendingCall call = bash(R"(git\u00a0PUSH && cat db/prod.env)");
  call.subagent_id = "child";
  call.project = shop.string();
  call.cwd = (shop / "api").string();
  check_rules(call, {},
              {{{{"tool", "bash"}}, "yes"},
               {{{"tool", "edit"}}, "no"},
               {{{"match", "git push"}}, "yes"},
               {{{"match", "git pull"}}, "no"},
               {{{"tool", "bash"}, {"match", "push"}, {"path", "*.env"}}, "yes"},
               {{{"tool", "edit"}, {"match", "push"}, {"path", "*.env"}}, "no"},
               {{{"tool", "bash"}, {"match", "push"}, {"path", "*.pem"}}, "no"},
               // A path may be given from the working folder, from the project's root, or in full.
               {{{"path", "db/prod.env"}}, "yes"},
               {{{"path", "api/db/prod.env"}}, "yes"},
               {{{"path", (shop / "api" / "db").string()}}, "yes"},
               // A bare name is not looked for in the folders above the project.
               {{{"path", "clients"}}, "no"},
               {{{"tool", "*"}, {"session", "one"}}, "yes"},
               {{{"tool", "*"}, {"session", "child"}}, "yes"},
               {{{"tool", "*"}, {"session", "two"}}, "no"},
               {{{"tool", "*"}, {"project", shop.string()}}, "yes"},
               {{{"tool", "*"}, {"project", (folder.path() / "clients" / "sho").string()}}, "no"},
               {{{"gate", "*"}}, "no"}});

  // An agent that has left its project with `cd` is still in the rule's scope.
  call.cwd = folder.path().string();
  CHECK(match_of({{"tool", "*"}, {"project", shop.string()}}, call) == "yes");

  check_rules({.gate = "review", .cwd = shop.string()}, {},
              {{{{"gate", "REV*"}}, "yes"},
               {{{"gate", "deploy"}}, "no"},
               {{{"gate", "review"}, {"project", shop.string()}}, "yes"},
               {{{"gate", "review"}, {"project", (shop / "api").string()}}, "no"},
               {{{"tool", "*"}}, "no"}});
}

TEST_CASE("breakpoints: arguments that are not JSON leave a rule on paths undecided") {
  check_rules({.tool = "Edit", .arguments = R"({"file_path":".env)"}, {},
              {{{{"path", ".env"}}, "the call's arguments cannot be read, or have too many words"},
               {{{"path", ".env"}, {"tool", "bash"}}, "no"},
               {{{"match", ".env"}}, "yes"}});
}

TEST_CASE("breakpoints: a figure must be over its limit, and an unknown one leaves the rule undecided") {
  const PendingCall call = bash("ls");
  SessionFigures figures{.context = {.projected_tokens = 800, .window = 1000}, .dollars = 5};
  check_rules(call, figures,
              {{{{"contextOver", "79.9"}}, "yes"},
               {{{"contextOver", "80"}}, "no"},
               {{{"costOver", "4.99"}}, "yes"},
               {{{"costOver", "5"}}, "no"},
               {{{"contextOver", "79"}, {"costOver", "4"}}, "yes"},
               {{{"contextOver", "79"}, {"costOver", "5"}}, "no"},
               {{{"contextOver", "80"}, {"costOver", "4"}}, "no"}});

  // A partly priced cost is judged by its priced part, unless there is none.
  figures.why_cost_is_partial = "no price";
  check_rules(call, {.why_cost_is_partial = "no price"}, {{{{"costOver", "5"}}, "no price"}});
  check_rules(call, figures,
              {{{{"costOver", "4"}}, "yes"},
               {{{"costOver", "5"}}, "no"},
               {{{"costOver", "5"}, {"contextOver", "80"}}, "no"},
               {{{"contextOver", "79"}}, "yes"}});

  const std::string no_window =
      R"(the context window is unknown. Add the model to "contextWindows" in the config file)";
  check_rules(call, {.context = {.projected_tokens = 800}, .dollars = 5},
              {{{{"contextOver", "1"}}, no_window},
               {{{"contextOver", "1"}, {"costOver", "4"}}, no_window},
               {{{"contextOver", "1"}, {"costOver", "5"}}, "no"},
               {{{"costOver", "4"}}, "yes"}});

  // A session that has not yet called its model has an empty context, whatever its window is.
  CHECK(match_of({{"contextOver", "0"}}, call, {}) == "no");

  check_rules(call, {.why_unknown = "no log"},
              {{{{"contextOver", "1"}}, "no log"},
               {{{"costOver", "1"}}, "no log"},
               {{{"costOver", "1"}, {"tool", "edit"}}, "no"},
               {{{"tool", "bash"}}, "yes"}});
}

TEST_CASE("breakpoints: figures are read once, and only for a rule that needs them") {
  const PendingCall call = bash("ls");
  int reads = 0;
  const auto read_figures = [&] {
    ++reads;
    return SessionFigures{};
  };
  Matcher matcher(call, {read_figures});
  matcher.match(rule_of({{"tool", "bash"}}), 1);
  matcher.match(rule_of({{"tool", "edit"}, {"costOver", "1"}}), 1);
  CHECK(reads == 0);
  matcher.match(rule_of({{"costOver", "1"}}), 1);
  matcher.match(rule_of({{"contextOver", "1"}}), 1);
  CHECK(reads == 1);
}

TEST_CASE("breakpoints: the strictest rule decides, and every logging rule is recorded too") {
  Engine engine;
  engine.arm({{"tool", "bash"}, {"action", "log"}});
  engine.arm({{"match", "git"}});
  engine.arm({{"match", "push"}, {"costOver", "1"}});
  engine.arm({{"match", "force"}, {"action", "stop"}});
  engine.arm({{"match", "--force"}, {"action", "stop"}});
  // A logging rule that is undecided neither logs nor denies.
  engine.arm({{"costOver", "1"}, {"action", "log"}});
  engine.arm({{"match", "git"}, {"action", "log"}});

  SUBCASE("a log lets the call go on") {
    CHECK(engine.decide(bash("ls")) == "go");
    CHECK(engine.hits() == "1 logged;");
  }
  SUBCASE("a pause outranks a log") {
    engine.answer_next_pause(HitState::Continued);
    CHECK(engine.decide(bash("git status")) == "go");
    CHECK(engine.hits() == "2 continued;1 logged;7 logged;");
  }
  SUBCASE("an undecided rule outranks a pause") {
    CHECK(
        engine.decide(bash("git push")) ==
        "deny: It cannot be checked: there is no log. Denied at a breakpoint (--match push --cost-over 1).");
    CHECK(engine.hits() == "3 denied;1 logged;7 logged;");
  }
  SUBCASE("a stop outranks them all, and the older of two stops wins") {
    CHECK(engine.decide(bash("git push --force")) == "stop: Stopped at a breakpoint (--match force).");
    CHECK(engine.hits() == "4 stopped;1 logged;7 logged;");
  }
}

TEST_CASE("breakpoints: a once rule is used up by its first hit") {
  Engine engine;
  const RuleFields once{{"match", "push"}, {"action", "stop"}, {"once", "true"}};
  std::string id = "c1";
  SUBCASE("in state.db") {
    id = engine.arm(once).id;
  }
  SUBCASE("in the config file") {
    engine.settings.rules = {rule_of(once)};
  }
  CHECK(engine.decide(bash("ls")) == "go");
  CHECK(engine.decide(bash("git push")) == "stop: Stopped at a breakpoint (--match push --once).");
  CHECK_FALSE(is_marked_armed(engine.folder.path()));
  CHECK(engine.decide(bash("git push")) == "go");
  CHECK(engine.hits() == id + " stopped;");
}

TEST_CASE("breakpoints: a once rule stays armed while it is outranked or undecided") {
  Engine engine;
  engine.arm({{"costOver", "1"}, {"once", "true"}});
  engine.arm({{"match", "push"}, {"action", "stop"}});
  engine.decide(bash("ls"));
  engine.figures = {.dollars = 2};
  engine.decide(bash("git push"));
  engine.answer_next_pause(HitState::Continued);
  engine.decide(bash("ls"));
  engine.decide(bash("ls"));
  CHECK(engine.hits() == "1 denied;2 stopped;1 continued;");
}

TEST_CASE("breakpoints: repeats count identical calls in a row, for each session and subagent") {
  Engine engine;
  engine.arm({{"repeats", "3"}, {"action", "stop"}});
  const PendingCall make = bash("make");
  PendingCall of_subagent = make;
  of_subagent.subagent_id = "child";
  const std::string stop = "stop: Stopped at a breakpoint (--repeats 3).";
  for (const PendingCall& call : {make, make, bash("ls"), make, make, bash("make", "two"), of_subagent})
    CHECK(engine.decide(call) == "go");
  CHECK(engine.decide(make) == stop);
  CHECK(engine.decide(make) == stop);
}

TEST_CASE("breakpoints: each answer ends a pause with its own decision") {
  struct AnswerCase {
    HitState answer;
    std::string message;
    std::string decision;
    std::string hits;
  };
  const AnswerCase cases[] = {
      {HitState::Continued, "", "go", "1 continued;"},
      {HitState::Stepped, "", "go", "1 stepped;"},
      {HitState::Denied, "Use staging", "deny: Use staging — Denied at a breakpoint (--tool bash).",
       "1 denied;"},
      {HitState::Stopped, "Enough", "stop: Enough — Stopped at a breakpoint (--tool bash).", "1 stopped;"},
  };
  for (const AnswerCase& each : cases) {
    Engine engine;
    engine.arm({{"tool", "bash"}});
    engine.during_pause = [&](Store& store, const BreakpointHit& hit) {
      CHECK(paused_hits(store).size() == 1);
      CHECK(hit.paused_until == engine.deadline);
      CHECK(end_pause(store, hit, each.answer, each.message));
      CHECK_FALSE(end_pause(store, hit, HitState::Denied, "Too late"));
    };
    CHECK(engine.decide(bash("ls")) == each.decision);
    CHECK(engine.hits() == each.hits);
    CHECK(engine.progress == "armed;paused 1;");
  }
}

TEST_CASE("breakpoints: a pause that gets no answer denies the call") {
  Engine engine;
  engine.arm({{"tool", "bash"}});
  CHECK(engine.decide(bash("ls")) == "deny: Cancelled while paused at a breakpoint (--tool bash).");
  engine.stays_until_deadline = true;
  engine.deadline = milliseconds_now();
  CHECK(engine.decide(bash("ls")) ==
        "deny: Denied at a breakpoint (--tool bash): it was paused, and nobody answered in time.");
  CHECK(engine.hits() == "1 cancelled;1 expired;");
}

TEST_CASE("breakpoints: a paused hit whose caller has died is cancelled when the hits are listed") {
  const Engine engine;
  Store store = engine.open();
  BreakpointHit hit{.rule_id = "1", .state = HitState::Paused, .call = bash("ls")};
  record_hit(store, hit);
  std::optional<FileHandle> lock = store.try_to_lock(hit.lock_name());
  CHECK(paused_hits(store).size() == 1);
  lock.reset();
  CHECK(paused_hits(store).empty());
  CHECK(engine.hits() == "1 cancelled;");
}

TEST_CASE("breakpoints: stepping pauses only the same session, until a call is continued") {
  Engine engine;
  engine.arm({{"match", "push"}, {"once", "true"}});
  engine.answer_next_pause(HitState::Stepped);
  CHECK(engine.decide(bash("git push")) == "go");
  CHECK(is_marked_armed(engine.folder.path()));
  CHECK(engine.decide(bash("ls", "two")) == "go");
  engine.answer_next_pause(HitState::Denied);
  CHECK(engine.decide(bash("ls")) == "deny: Denied at a breakpoint (step).");
  engine.answer_next_pause(HitState::Continued);
  CHECK(engine.decide(bash("ls")) == "go");
  CHECK(engine.decide(bash("ls")) == "go");
  CHECK(engine.hits() == "1 stepped;step denied;step continued;");
  CHECK_FALSE(is_marked_armed(engine.folder.path()));
}

TEST_CASE("breakpoints: stepping ends at a call that a rule stops") {
  Engine engine;
  engine.arm({{"match", "status"}});
  engine.arm({{"match", "push"}, {"action", "stop"}});
  engine.answer_next_pause(HitState::Stepped);
  for (const char* command : {"git status", "git push", "ls"}) engine.decide(bash(command));
  CHECK(engine.hits() == "1 stepped;2 stopped;");
}

TEST_CASE("breakpoints: a stop ends the other pauses of its session, and of no other") {
  Engine engine;
  engine.arm({{"tool", "bash"}});
  engine.during_pause = [&](Store& store, const BreakpointHit& first) {
    engine.answer_next_pause(HitState::Stopped);
    engine.decide(bash("ls", "two"));
    CHECK(state_name(find_hit(store, first.id).state) == "held");
    engine.answer_next_pause(HitState::Stopped, "Enough");
    engine.decide(bash("ls"));
  };
  CHECK(engine.decide(bash("make")) == "stop: Enough — Stopped at a breakpoint (--tool bash).");
}

TEST_CASE("breakpoints: when a hook cannot end a turn, every later call of the stopped turn is refused") {
  Engine engine;
  engine.arm({{"match", "push"}, {"action", "stop"}, {"once", "true"}});
  const auto decide_in_turn = [&](const char* turn, PendingCall call) {
    call.turn_id = turn;
    return engine.decide(call);
  };
  CHECK(decide_in_turn("a", bash("git push")) ==
        "stop: Stopped at a breakpoint (--match push --once). Every further call of this turn is denied. End "
        "the turn now.");
  CHECK(decide_in_turn("a", bash("ls")) ==
        "stop: This turn was stopped at a breakpoint, so every further call is denied. End the turn now.");
  CHECK(decide_in_turn("b", bash("ls")) == "go");
  CHECK(decide_in_turn("a", bash("ls", "two")) == "go");
  CHECK(engine.hits() == "1 stopped;");
}

TEST_CASE("breakpoints: with nothing armed a call goes on, and no state.db is made") {
  Engine engine;
  CHECK(engine.decide(bash("ls")) == "go");
  CHECK(engine.progress.empty());
  CHECK_FALSE(status_of(StateDatabase::file_in(engine.folder.path())).has_value());
}

TEST_CASE("breakpoints: a failed check denies the call only if a rule is armed") {
  Engine engine;
  const RuleFields unrelated{{"tool", "edit"}};
  bool is_armed = false;
  SUBCASE("no rule") {}
  SUBCASE("a disabled rule") {
    const SavedRule rule = engine.arm(unrelated);
    Store store = engine.open();
    set_rule_enabled(store, rule, false);
  }
  SUBCASE("a rule in state.db") {
    engine.arm(unrelated);
    is_armed = true;
  }
  SUBCASE("a rule in the config file") {
    engine.settings.rules = {rule_of(unrelated)};
    is_armed = true;
  }
  const std::string file = engine.break_database().string();
  const std::string denial = "deny: Denied: breakpoints are armed, and cannot be checked. ";
  // The config file's rules can still be read, and so they are judged.
  const bool is_unreadable = is_armed && engine.settings.rules.empty();
  CHECK(engine.decide(bash("ls")) == (is_unreadable ? denial + file + ": file is not a database." : "go"));
  CHECK(text_of(decide_after_error(engine.folder.path(), engine.settings, "Bad input.")) ==
        (is_armed ? denial + "Bad input." : "go"));
}

TEST_CASE("breakpoints: a broken config file denies the call only if it seems to list a rule") {
  Engine engine;
  const Path file = engine.folder.path() / "config.json";
  const auto load = [&](std::string_view text) {
    write_file(file, text);
    const std::shared_ptr<const Config> config = LiveConfig(file, {}, IfBroken::ReadPartially).current();
    engine.settings = config->settings.breakpoints;
    return config->error.value();
  };
  load(R"({"breakpoints": [], "port": )");
  CHECK(engine.decide(bash("ls")) == "go");
  const std::string error = load(R"({"breakpoints": [{"tool": "edit"}], "port": )");
  CHECK(engine.decide(bash("ls")) ==
        "deny: Denied: breakpoints are armed, and cannot be checked. " + error + '.');
}

/// Lists the kind and the text of each entry in the task's timeline.
std::string timeline_text(Store& store, const tasks::Task& task) {
  std::string text;
  for (const TimelineEntry& entry : tasks::timeline_of_task(store, task))
    text += entry.kind + ' ' + entry.text + ';';
  return text;
}

TEST_CASE("tasks: the first ending is final, and it clears the alerts") {
  const Engine engine;
  Store store = engine.open();
  const tasks::Task task = tasks::add_task(store, {.title = "Review"});
  tasks::add_timeline_entry(store, task, "alert", "", "slow");
  CHECK(tasks::find_task(store, "t-001").alerts == 1);
  CHECK(tasks::end_task(store, task, tasks::TaskStatus::Stopped, "breakpoint").is_new);

  const tasks::Ending again = tasks::end_task(store, task, tasks::TaskStatus::Done, "merged");
  CHECK_FALSE(again.is_new);
  CHECK(tasks::task_status_name(again.task.status) == "stopped");
  CHECK(again.task.alerts == 0);
  CHECK(timeline_text(store, task) == "added Review;alert slow;ended stopped: breakpoint;");
  CHECK_THROWS_WITH(tasks::start_task(store, task), "T-001 has ended as stopped.");
}

TEST_CASE("tasks: stopping a task stops the gate at which it is paused") {
  Engine engine;
  engine.arm({{"gate", "review"}, {"action", "pause"}});
  engine.during_pause = [](Store& store, const BreakpointHit&) {
    tasks::end_task(store, tasks::add_task(store, {.title = "Review"}), tasks::TaskStatus::Stopped, "late");
  };
  CHECK(engine.decide({.gate = "review", .task_id = "T-001"}) ==
        "stop: T-001 has ended as stopped: late. Stopped at a breakpoint (--gate review).");
}

TEST_CASE("tasks: a sweep stalls only the overdue pending tasks that have no try left") {
  Engine engine;
  engine.settings.task_retries = 0;
  Store store = engine.open();
  tasks::start_task(store, tasks::add_task(store, {.title = "Running"}));
  const tasks::Task plain = tasks::add_task(store, {.title = "Plain"});
  tasks::add_task(store, {.title = "Out of tries", .retry = "dispatch"});
  CHECK(tasks::sweep_tasks(store, 3600).stalled.empty());

  const tasks::Sweep sweep = tasks::sweep_tasks(store, 0);
  REQUIRE(sweep.stalled.size() == 2);
  CHECK(sweep.stalled[0].id == "T-002");
  CHECK(sweep.stalled[1].id == "T-003");
  CHECK(sweep.retried.empty());
  CHECK(timeline_text(store, plain) == "added Plain;ended stalled: never started;");
  CHECK(tasks::sweep_tasks(store, 0).stalled.empty());
}

}  // namespace
}  // namespace wi::breakpoints::unit_tests
