#include "api/live_feed.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <map>
#include <thread>
#include <utility>

#include "api/breakpoints.h"
#include "api/problems.h"
#include "api/sessions.h"
#include "api/settings.h"
#include "base/checksum.h"
#include "base/limits.h"

namespace wi::api {

class LiveFeed::Topic {
 public:
  virtual ~Topic() = default;
  /// Empty when nothing has changed since the last look.
  virtual std::optional<Update> look() = 0;
};

namespace {

using std::chrono::milliseconds;
using Clock = std::chrono::steady_clock;

constexpr milliseconds kLongestWait(250);

/// What topics need in order to look, and to be woken.
struct Surroundings {
  Service& service;
  EventLoop& loop;
  Wakeup& wakeup;
};

class Throttle {
 public:
  explicit Throttle(milliseconds interval) : interval_(interval) {}

  bool allows() {
    const Clock::time_point now = Clock::now();
    if (now < next_) return false;
    next_ = now + interval_;
    return true;
  }

 private:
  milliseconds interval_;
  Clock::time_point next_;
};

/// A session's figures, or why there are none.
class SessionTopic final : public LiveFeed::Topic {
 public:
  SessionTopic(Surroundings around, std::string id) : around_(around), id_(std::move(id)) {}

  std::optional<Update> look() override {
    Update update = describe();
    if (std::exchange(last_sent_, update.data.text()) == update.data.text()) return std::nullopt;
    return update;
  }

 private:
  Update describe() {
    try {
      const SessionFamily family = around_.service.history()->family(id_);
      const Session& session = family.session;
      watch(family);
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
                  {"stateWarnings", Json::array(around_.service.history()->state_warnings(), warning_json)},
              })};
    } catch (const Error& error) {
      watches_.clear();
      return {"problem", error_json(error)};
    }
  }

  std::string prices_revision() const {
    const std::shared_ptr<const Config> config = around_.service.config();
    const Json prices = prices_json(config->settings.prices);
    return Checksum::of(prices.text() + config->error.value_or(""));
  }

  void watch(const SessionFamily& family) {
    std::map<Path, EventLoop::Subscription> wanted;
    const auto want = [&](const Session& session) {
      const Path folder = session.log.parent_path();
      const auto held = watches_.find(folder);
      if (held != watches_.end()) {
        wanted.insert(*held);
        return;
      }
      wanted[folder] = around_.loop.watch_folder(folder, [this] { around_.wakeup.notify(); });
      around_.wakeup.notify();  // for what was written before the watch began
    };
    want(family.session);
    for (const Session& subagent : family.subagents) want(subagent);
    watches_ = std::move(wanted);
  }

  Surroundings around_;
  std::string id_;
  std::string last_sent_;
  std::map<Path, EventLoop::Subscription> watches_;
};

/// That some session was added, removed or written to, or that the config has changed.
class SessionListTopic final : public LiveFeed::Topic {
 public:
  explicit SessionListTopic(Service& service) : service_(service) {}

  std::optional<Update> look() override {
    if (!throttle_.allows()) return std::nullopt;
    const bool is_changed = service_.history()->has_changed(watch_);
    const std::shared_ptr<const Config> config = service_.config();
    if (std::exchange(config_, config) == config && !is_changed) return std::nullopt;
    return Update{"sessions", Json::object({})};
  }

 private:
  Service& service_;
  Throttle throttle_{milliseconds(1000)};
  ChangeWatch watch_;
  std::shared_ptr<const Config> config_;
};

/// Which calls are paused, and that a rule or a hit has changed.
class HoldsTopic final : public LiveFeed::Topic {
 public:
  explicit HoldsTopic(Service& service) : service_(service) {}

  std::optional<Update> look() override {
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
  Throttle throttle_{milliseconds(200)};
  std::shared_ptr<const Config> config_;
  std::vector<ChangeProbe> probes_;
  bool is_any_held_ = false;
  std::optional<std::string> revision_;
};

/// That a folder's listing may have changed.
class FolderTopic final : public LiveFeed::Topic {
 public:
  FolderTopic(Surroundings around, std::string path) : around_(around), path_(std::move(path)) {}

  std::optional<Update> look() override {
    const bool was_there = probe_.has_value();
    const bool is_due =
        !was_there || is_notified_ || probe_->may_have_changed() || config_ != around_.service.config();
    if (!is_due || !throttle_.allows()) return std::nullopt;

    const bool is_first_look = !config_;
    watch_afresh();
    if (!is_first_look && !was_there && !probe_) return std::nullopt;
    return Update{"files", Json::object({{"path", path_}})};
  }

 private:
  /// The path may lead to another folder by now, or out of the roots.
  void watch_afresh() {
    watch_.reset();
    probe_.reset();
    is_notified_ = false;
    config_ = around_.service.config();
    try {
      const Path folder = around_.service.territory().locate(path_).path;
      probe_.emplace(folder);
      watch_ = around_.loop.watch_folder(folder, [this] {
        if (!is_notified_.exchange(true)) around_.wakeup.notify();
      });
    } catch (const Error&) {
      return;  // the client learns why when it lists the folder
    }
  }

  Surroundings around_;
  std::string path_;
  std::shared_ptr<const Config> config_;
  Throttle throttle_{milliseconds(200)};  // a build writes thousands of files a second
  std::atomic<bool> is_notified_ = false;
  std::optional<ChangeProbe> probe_;
  EventLoop::Subscription watch_;
};

}  // namespace

FeedRequest FeedRequest::from(const Parameters& parameters) {
  FeedRequest feed{.session_id = parameters.text("session"),
                   .may_wait_for_session = parameters.flag("wait", false),
                   .folders = parameters.all("folder"),
                   .wants_holds = parameters.flag("holds", false)};
  const bool asks_for_nothing_else = !feed.session_id && feed.folders.empty() && !feed.wants_holds;
  feed.wants_session_list = parameters.flag("sessions", asks_for_nothing_else);
  return feed;
}

LiveFeed::LiveFeed(Service& service, EventLoop& loop, const FeedRequest& request) {
  if (request.folders.size() > limits::kFoldersPerStream) {
    throw Error(Fault::BadInput, "too-many-folders",
                fmt::format("One stream can follow at most {} folders.", limits::kFoldersPerStream));
  }
  const Surroundings around{service, loop, wakeup_};
  if (const std::optional<std::string>& id = request.session_id) {
    const std::string exact_id = request.may_wait_for_session ? *id : service.history()->session(*id).id;
    topics_.push_back(std::make_unique<SessionTopic>(around, exact_id));
  }
  if (request.wants_session_list) topics_.push_back(std::make_unique<SessionListTopic>(service));
  if (request.wants_holds) topics_.push_back(std::make_unique<HoldsTopic>(service));
  for (const std::string& folder : request.folders)
    topics_.push_back(std::make_unique<FolderTopic>(around, folder));
}

LiveFeed::~LiveFeed() = default;

std::vector<Update> LiveFeed::next() {
  if (std::exchange(has_begun_, true)) {
    std::this_thread::sleep_for(milliseconds(10));  // bounds the work that a flood of writes can cause
    wakeup_.wait_for(kLongestWait);
  }
  std::vector<Update> updates;
  for (const auto& topic : topics_) {
    if (std::optional<Update> update = topic->look()) updates.push_back(std::move(*update));
  }
  return updates;
}

}  // namespace wi::api
