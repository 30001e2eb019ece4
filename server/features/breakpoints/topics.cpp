#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/hash.h"
#include "features/breakpoints/feature.h"
#include "features/breakpoints/operations.h"

namespace wi::breakpoints {
namespace {

constexpr std::size_t kHitsWatched = 10;

struct Holds {
  std::vector<BreakpointHit> held;
  std::string revision;  ///< It changes with any rule, hit or task.
};

/// This makes no state.db, and finds no hold in one that cannot be used.
Holds find_holds(Service& service) {
  if (!status_of(StateDatabase::file_in(service.state_folder())))
    return {{}, Json::array(service.config()->settings.breakpoints.rules, break_rule_json).text()};
  try {
    Store store = open_store(service);
    Holds holds{held_hits(store)};
    holds.revision = fmt::format("{} {} {} {}", holds.held.size(), count_past_hits(store, ""),
                                 tasks_revision(store), rules_json(rules_in(store)).text());
    // A hit's report and the outcome of its notice come after it.
    for (const auto& hits : {holds.held, past_hits(store, "", {0, kHitsWatched})}) {
      for (const BreakpointHit& hit : hits)
        holds.revision += hit.report + delivery_json(delivery_for_hit(store, hit.id)).text();
    }
    return holds;
  } catch (const std::runtime_error& error) {
    return {{}, error.what()};
  }
}

Json holds_json(const Holds& holds) {
  const auto hold_json = [](const BreakpointHit& hit) {
    return Json::object({{"id", hit.id},
                         {"sessionId", text_or_null(hit.call.session_id)},
                         {"subagentId", text_or_null(hit.call.subagent_id)}});
  };
  return Json::object(
      {{"held", Json::array(holds.held, hold_json)}, {"revision", Checksum::of(holds.revision)}});
}

/// Which calls are paused, and that a rule or a hit has changed.
class HoldsTopic final : public Topic {
 public:
  explicit HoldsTopic(Service& service) : service_(service) {}

  std::optional<Update> poll() override {
    if (!throttle_.allows()) return std::nullopt;
    // A caller's death changes no file, so while any call is held it always looks.
    const std::shared_ptr<const Config> config = service_.config();
    const bool is_quiet = std::exchange(config_, config) == config && !is_any_held_ &&
                          std::ranges::none_of(probes_, &ChangeProbe::may_have_changed);
    if (is_quiet) return std::nullopt;

    const std::string file = StateDatabase::file_in(service_.state_folder());
    probes_ = {ChangeProbe(file), ChangeProbe(file + "-wal")};
    const Holds holds = find_holds(service_);
    is_any_held_ = !holds.held.empty();
    if (std::exchange(revision_, holds.revision) == holds.revision) return std::nullopt;
    return Update{"holds", holds_json(holds)};
  }

 private:
  Service& service_;
  Throttle throttle_{std::chrono::milliseconds(200)};
  std::shared_ptr<const Config> config_;
  std::vector<ChangeProbe> probes_;
  bool is_any_held_ = false;
  std::optional<std::string> revision_;
};

}  // namespace

Topics topics(const TopicRequest& request) {
  Topics made;
  if (request.parameters.flag("holds", false))
    made.push_back(std::make_unique<HoldsTopic>(request.context.service));
  return made;
}

}  // namespace wi::breakpoints
