#include "features/breakpoints/trial.h"

#include <algorithm>
#include <limits>
#include <mutex>
#include <ranges>
#include <system_error>

#include "app/common_json.h"
#include "features/breakpoints/matching.h"
#include "features/breakpoints/operations.h"
#include "features/findings/repeats.h"
#include "features/usage/session_cost.h"
#include "history/replay/event_reader.h"

namespace wi::breakpoints {
namespace {

/// Gives a session's context and cost as they stood at a past moment.
class PastFigures {
 public:
  PastFigures(const SessionFamily& family, const std::shared_ptr<const Prices>& prices)
      : window_(family.session.summary.context.window) {
    Pricer pricer = usage::pricer_for(family.session, prices);
    const auto add = [&](const Session& session) {
      for (const ModelCall& call : session.records.calls) {
        const bool sets_context = &session == &family.session && call.is_in_conversation();
        const double dollars =
            call.index < session.summary.inherited_call_count ? 0 : pricer.dollars_for(call).value_or(0);
        moments_.push_back({call.time, dollars, sets_context ? call.tokens.total() : 0});
      }
    };
    add(family.session);
    for (const Session& subagent : family.subagents) add(subagent);
    std::ranges::stable_sort(moments_, {}, &Moment::time);
    for (Moment previous; Moment& moment : moments_) {
      moment.dollars += previous.dollars;
      if (moment.context_tokens == 0) moment.context_tokens = previous.context_tokens;
      previous = moment;
    }
  }

  SessionFigures at(Time time) const {
    const auto after = std::ranges::upper_bound(moments_, time, {}, &Moment::time);
    const Moment moment = after == moments_.begin() ? Moment{} : *std::prev(after);
    return {.context = {.projected_tokens = moment.context_tokens, .window = window_},
            .dollars = moment.dollars};
  }

 private:
  struct Moment {
    Time time = 0;
    double dollars = 0;
    std::int64_t context_tokens = 0;
  };

  std::optional<std::int64_t> window_;
  std::vector<Moment> moments_;
};

struct TrialSetup {
  Service& service;
  BreakRule rule;
  Time start = std::numeric_limits<Time>::min();
  Time end = std::numeric_limits<Time>::max();
  std::optional<FileTouches> touches;
};

/// Puts each call of one log to the matcher, as its hook would have.
class CallReplay final : public EventReader {
 public:
  CallReplay(const TrialSetup& setup, const OpenLog& open_log, const IndexedLog& log,
             std::string top_level_id)
      : EventReader(open_log, log.undone_lines, "", ReadDepth::Whole), setup_(setup), log_(log) {
    call_ = {.agent = std::string(log.agent),
             .session_id = std::move(top_level_id),
             .subagent_id = log.is_subagent ? log.id : "",
             .cwd = log.cwd};
  }

  Trial found;

 private:
  void take(const Event& event) override {
    places_.apply(event);
    if (std::holds_alternative<event::InheritanceEnded>(event.what)) found = {};
    if (const auto* called = std::get_if<event::ToolCalled>(&event.what))
      try_call(*called, event.time.value_or(0));
    if (const auto* returned = std::get_if<event::ToolReturned>(&event.what)) {
      const auto use = std::ranges::find(uses_ | std::views::reverse, returned->call_id, &ToolUse::call_id);
      if (use != uses_.rend()) use->end(*returned, event.time.value_or(0));
    }
  }

  void try_call(const event::ToolCalled& called, Time time) {
    call_.tool = called.name;
    call_.call_id = called.call_id;
    // A tool that takes free text, such as a patch, gives its hook that text as a field.
    call_.arguments = called.arguments.starts_with('{') ? called.arguments
                                                        : Json::object({{"input", called.arguments}}).text();
    std::int64_t repeat_count = 1;
    if (setup_.rule.repeats) {
      const ToolUse use = ToolUse::begin(called, time, places_.place);
      const RecentCalls::Repeats repeats = recent_calls_.add(use);
      repeat_count = std::max(repeats.in_a_row,
                              repeats.is_recent ? findings::rounds_of_loop(uses_, use).value_or(1) : 1);
      uses_.push_back(use);
    }
    if (time < setup_.start || time >= setup_.end) return;
    ++found.calls_tried;
    Matcher matcher(call_, {.figures = [&] { return figures_at(time); },
                            .collision =
                                [&](const std::set<Path>& files) {
                                  return setup_.touches->find_collision(call_.session_id, files, time);
                                }});
    if (matcher.match(setup_.rule, repeat_count).is_match)
      found.hits.push_back(
          {log_.id, call_.agent, log_.title, places_.place, called.call_id, time, call_summary(call_)});
  }

  SessionFigures figures_at(Time time) {
    if (!figures_)
      figures_.emplace(setup_.service.history()->family(call_.session_id, {.calls = true}),
                       setup_.service.prices());
    return figures_->at(time);
  }

  const TrialSetup& setup_;
  const IndexedLog& log_;
  PendingCall call_;
  PlaceFold places_;
  RecentCalls recent_calls_;
  std::vector<ToolUse> uses_;
  std::optional<PastFigures> figures_;
};

Json hit_json(const Trial::Hit& hit) {
  return Json::object({{"sessionId", hit.session_id},
                       {"place", place_json(hit.place, hit.call_id)},
                       {"agent", hit.agent},
                       {"title", text_or_null(hit.title)},
                       {"time", time_or_null(hit.time)},
                       {"summary", hit.summary}});
}

}  // namespace

std::int64_t Trial::hits_in_last_30_days() const {
  const Time start = milliseconds_now() - std::chrono::milliseconds(std::chrono::days(30)).count();
  return std::ranges::count_if(hits, [&](const Hit& hit) { return hit.time >= start; });
}

Trial try_rule(Service& service, const Parameters& parameters) {
  Trial trial;
  TrialSetup setup{service, rule_in(service, parameters, trial.warnings)};
  if (!setup.rule.gate.empty() || setup.rule.limit_over || setup.rule.budget_over)
    throw Error(ErrorKind::BadInput, "cannot-try",
                "No log says when a gate was passed, or how full a limit or a budget was at a call.");
  DayFilter days(parameters);
  if (days.since) setup.start = days.zone.start_of(*days.since);
  if (days.until) setup.end = days.zone.start_of(*days.until + std::chrono::days(1));
  const std::shared_ptr<History> history = service.history();
  if (setup.rule.is_for_collisions)
    setup.touches.emplace(*history, days.since ? setup.start - FileTouches::kCollisionWindow : 0);

  const std::vector<IndexedLog> logs = history->all_sessions().sessions();
  std::map<std::string_view, const IndexedLog*> by_id;
  for (const IndexedLog& log : logs) by_id[log.id] = &log;
  const auto top_level_of = [&](const IndexedLog* log) {
    for (std::size_t depth = 0; log->is_subagent && by_id.contains(log->parent_id) && depth < logs.size();
         ++depth)
      log = by_id.at(log->parent_id);
    return log->id;
  };
  const std::string_view agent = agent_parameter(parameters);
  std::vector<const IndexedLog*> wanted;
  for (const IndexedLog& log : logs) {
    const PendingCall caller{.session_id = top_level_of(&log), .subagent_id = log.id, .cwd = log.cwd};
    const bool overlaps = log.updated_at >= setup.start && log.began_at < setup.end;
    if (overlaps && log.is_readable && !log.is_copy && (agent.empty() || log.agent == agent) &&
        Matcher(caller, {}).is_in_scope(setup.rule))
      wanted.push_back(&log);
  }

  std::mutex mutex;
  read_newest_first(wanted, service.work_progress(), [&](const IndexedLog& log) {
    try {
      const OpenLog open_log(*log.source, log.log);
      CallReplay replay(setup, open_log, log, top_level_of(&log));
      replay.read();
      const std::scoped_lock lock(mutex);
      std::ranges::move(replay.found.hits, std::back_inserter(trial.hits));
      trial.calls_tried += replay.found.calls_tried;
    } catch (const std::runtime_error&) {
      return;  // The log has just gone.
    }
  });
  std::ranges::stable_sort(trial.hits, std::greater(),
                           [](const Trial::Hit& hit) { return std::tie(hit.time, hit.session_id); });
  return trial;
}

Json trial_json(const Trial& trial, Page page) {
  return Json::object({{"hits", Json::array(page.of(trial.hits), hit_json)},
                       {"total", trial.hits.size()},
                       {"last30Days", trial.hits_in_last_30_days()},
                       {"callsTried", trial.calls_tried},
                       {"warnings", Json::array(trial.warnings, warning_json)}});
}

}  // namespace wi::breakpoints
