#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/hash.h"
#include "features/breakpoints/feature.h"
#include "features/breakpoints/operations.h"

namespace wi::breakpoints {
namespace {

constexpr std::size_t kHitsWatched = 10;

struct PauseState {
  std::vector<BreakpointHit> paused;
  std::string revision;  ///< It changes with any rule, hit or task.
};

/// This never creates state.db, and it finds no paused call in one that cannot be used.
PauseState read_pause_state(Service& service) {
  if (!status_of(StateDatabase::file_in(service.state_folder())))
    return {{},
            Json::array(service.config()->settings.breakpoints.rules, break_rule_json).text() +
                service.config()->why_rules_are_unreadable()};
  try {
    Store store = open_store(service);
    PauseState state{paused_hits(store)};
    state.revision = fmt::format("{} {} {} {}", state.paused.size(), count_past_hits(store, ""),
                                 tasks_revision(store), rules_json(rules_in(store)).text());
    state.revision +=
        fmt::format(" {} {}", steppings_in(store).size(), service.config()->why_rules_are_unreadable());
    // A hit's report and its webhook's outcome are stored after the hit itself, so they are watched too.
    for (const auto& hits : {state.paused, past_hits(store, "", {0, kHitsWatched})}) {
      for (const BreakpointHit& hit : hits)
        state.revision += hit.report + delivery_json(delivery_for_hit(store, hit.id)).text();
    }
    return state;
  } catch (const std::runtime_error& error) {
    return {{}, error.what()};
  }
}

Json pause_state_json(const PauseState& state) {
  const auto paused_json = [](const BreakpointHit& hit) {
    return Json::object({{"id", hit.id},
                         {"sessionId", text_or_null(hit.call.session_id)},
                         {"subagentId", text_or_null(hit.call.subagent_id)}});
  };
  return Json::object(
      {{"held", Json::array(state.paused, paused_json)}, {"revision", Checksum::of(state.revision)}});
}

/// Tells the panel which calls are paused, whenever a rule, a hit or a task has changed.
class PausedCallsTopic final : public Topic {
 public:
  explicit PausedCallsTopic(Service& service) : service_(service) {}

  std::optional<Update> poll() override {
    if (!throttle_.allows()) return std::nullopt;
    // A caller's death changes no file, so state.db is read at every poll while any call is paused.
    const std::shared_ptr<const Config> config = service_.config();
    const bool is_quiet = std::exchange(config_, config) == config && !is_any_paused_ &&
                          std::ranges::none_of(probes_, &ChangeProbe::may_have_changed);
    if (is_quiet) return std::nullopt;

    const std::string file = StateDatabase::file_in(service_.state_folder());
    probes_ = {ChangeProbe(file), ChangeProbe(file + "-wal")};
    const PauseState state = read_pause_state(service_);
    is_any_paused_ = !state.paused.empty();
    if (std::exchange(revision_, state.revision) == state.revision) return std::nullopt;
    return Update{"holds", pause_state_json(state)};
  }

 private:
  Service& service_;
  Throttle throttle_{std::chrono::milliseconds(200)};
  std::shared_ptr<const Config> config_;
  std::vector<ChangeProbe> probes_;
  bool is_any_paused_ = false;
  std::optional<std::string> revision_;
};

}  // namespace

Topics topics(const TopicRequest& request) {
  Topics made;
  if (request.parameters.flag("holds", false))
    made.push_back(std::make_unique<PausedCallsTopic>(request.context.service));
  return made;
}

}  // namespace wi::breakpoints
