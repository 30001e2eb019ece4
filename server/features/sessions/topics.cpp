#include <fmt/format.h>

#include <atomic>
#include <map>
#include <utility>

#include "app/common_json.h"
#include "base/hash.h"
#include "features/sessions/feature.h"
#include "features/sessions/list.h"
#include "features/sessions/overview.h"
#include "history/archive/state_database.h"

namespace wi::sessions {
namespace {

/// More subagents than this are checked once a second or when the system reports a write, and not at each
/// poll.
constexpr std::size_t kFewSubagents = 20;

/// Sends a session's figures whenever they change, or the reason why it has none.
class SessionTopic final : public Topic {
 public:
  SessionTopic(TopicContext context, std::string id) : context_(context), id_(std::move(id)) {}

  std::optional<Update> poll() override {
    Update update = current_state();
    if (std::exchange(last_sent_, update.data.text()) == update.data.text()) return std::nullopt;
    return update;
  }

 private:
  Update current_state() {
    try {
      const SessionFamily& family = current_family();
      const Session& session = family.session;
      if (const std::optional<Warning> reason = session.summary.about.why_no_figures()) {
        return {"problem",
                Json::object({{"error", warning_json(*reason)}, {"session", session_json(session)}})};
      }
      return {"session",
              Json::object({
                  {"session", session_json(session)},
                  {"usage", usage_json(family)},
                  {"context", context_json(session)},
                  {"outline", Json::object({
                                  {"total", session.summary.entry_count},
                                  {"settled", session.outline_stamp.settled},
                                  {"epoch", session.outline_stamp.epoch},
                                  {"revision", session.outline_stamp.revision},
                                  {"settledCalls", session.outline_stamp.settled_calls},
                              })},
                  {"pricesRevision", prices_revision()},
                  {"stateWarnings", Json::array(context_.service.history()->state_warnings(), warning_json)},
              })};
    } catch (const Error& error) {
      watches_.clear();
      family_.reset();
      return {"problem", error_json(error)};
    }
  }

  /// Reads the subagents again only if one has changed, since there can be hundreds.
  const SessionFamily& current_family() {
    const std::shared_ptr<History> history = context_.service.history();
    Session session = history->session(id_);
    const bool has_few_subagents = !family_ || family_->subagents.size() <= kFewSubagents;
    const bool is_check_due = subagent_throttle_.allows();
    const std::uint64_t digest = was_notified_.exchange(false) || has_few_subagents || is_check_due
                                     ? history->subagents_digest(session.id)
                                     : subagents_digest_;
    // Which of a subagent's calls are copies depends on its parent's.
    if (std::exchange(subagents_digest_, digest) == digest && family_ &&
        family_->session.log == session.log &&
        family_->session.outline_stamp.epoch == session.outline_stamp.epoch) {
      family_->session = std::move(session);
      return *family_;
    }
    family_ = history->family(session.id);
    for (Session& subagent : family_->subagents) subagent.records = {};
    watch(*family_);
    return *family_;
  }

  std::string prices_revision() const {
    return Checksum::of(context_.service.prices()->revision + context_.service.config()->error.value_or(""));
  }

  void notify() {
    was_notified_ = true;
    context_.wakeup.notify();
  }

  void watch(const SessionFamily& family) {
    std::map<Path, EventLoop::Subscription> wanted;
    const auto want = [&](const Session& session) {
      const Path folder = session.log.parent_path();
      const auto existing = watches_.find(folder);
      if (existing != watches_.end()) {
        wanted.insert(*existing);
        return;
      }
      wanted[folder] = context_.loop.watch_folder(folder, [this] { notify(); });
      notify();  // One more poll finds what was written before the watch began.
    };
    want(family.session);
    for (const Session& subagent : family.subagents) want(subagent);
    watches_ = std::move(wanted);
  }

  TopicContext context_;
  std::string id_;
  std::string last_sent_;
  std::optional<SessionFamily> family_;
  std::uint64_t subagents_digest_ = 0;
  Throttle subagent_throttle_{std::chrono::milliseconds(1000)};
  std::atomic<bool> was_notified_ = false;
  std::map<Path, EventLoop::Subscription> watches_;
};

/// Tells the client that a session was added, removed or written to, or that the config or a price has
/// changed.
class SessionListTopic final : public Topic {
 public:
  explicit SessionListTopic(Service& service) : service_(service) {}

  std::optional<Update> poll() override {
    if (!throttle_.allows()) return std::nullopt;
    const bool is_changed = service_.history()->has_changed(watch_);
    // The prices are loaded again whenever the config is.
    const std::shared_ptr<const PriceBook> prices = service_.prices();
    if (std::exchange(prices_, prices) == prices && !is_changed) return std::nullopt;
    return Update{"sessions", Json::object({})};
  }

 private:
  Service& service_;
  Throttle throttle_{std::chrono::milliseconds(1000)};
  ChangeWatch watch_;
  std::shared_ptr<const PriceBook> prices_;
};

/// Sends the waiting sessions whenever they change.
class WaitingTopic final : public Topic {
 public:
  explicit WaitingTopic(Service& service) : service_(service) {}

  std::optional<Update> poll() override {
    if (!throttle_.allows()) return std::nullopt;
    const bool have_logs_changed = service_.history()->has_changed(watch_);
    const std::string outside_logs = state_outside_logs();
    // A wait also ends when its agent dies or a day has passed, which changes no file.
    const bool is_due = slow_throttle_.allows();
    if (std::exchange(outside_logs_, outside_logs) == outside_logs && !have_logs_changed && !is_due)
      return std::nullopt;
    Json waiting = waiting_json(service_);
    if (std::exchange(last_sent_, waiting.text()) == waiting.text()) return std::nullopt;
    return Update{"waiting", std::move(waiting)};
  }

 private:
  std::string state_outside_logs() const {
    std::string state;
    const Path database = StateDatabase::file_in(service_.state_folder());
    for (const char* suffix : {"", "-wal"})
      state += fmt::format("{} ", status_of(database.native() + suffix).value_or(FileStatus{}).modified_ns);
    for (const std::shared_ptr<History> history = service_.history(); const auto& agent : history->agents()) {
      for (const auto& [id, report] : agent->process_reports())
        state += fmt::format("{} {} {} ", id, static_cast<int>(report.state), report.since);
    }
    return state;
  }

  Service& service_;
  Throttle throttle_{std::chrono::milliseconds(1000)};
  Throttle slow_throttle_{std::chrono::seconds(10)};
  ChangeWatch watch_;
  std::string outside_logs_;
  std::string last_sent_;
};

}  // namespace

Topics topics(const TopicRequest& request) {
  Topics made;
  const bool may_wait_for_log = request.parameters.flag("wait", false);
  if (const std::optional<std::string> id = request.parameters.text("session")) {
    const std::string exact_id = may_wait_for_log ? *id : request.context.service.history()->session(*id).id;
    made.push_back(std::make_unique<SessionTopic>(request.context, exact_id));
  }
  if (request.parameters.flag("sessions", request.wants_defaults))
    made.push_back(std::make_unique<SessionListTopic>(request.context.service));
  if (request.parameters.flag("waiting", false))
    made.push_back(std::make_unique<WaitingTopic>(request.context.service));
  return made;
}

}  // namespace wi::sessions
