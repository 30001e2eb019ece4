#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>

#include "config/live_config.h"
#include "history/history.h"
#include "housekeeping/household.h"
#include "housekeeping/presence.h"
#include "workspace/roots.h"
#include "workspace/territory.h"

namespace wi::api {

enum class SampleMode : std::uint8_t {
  Never,
  UntilThereIsHistory,  ///< Only if there is no session at the start, and only until the first appears.
  Always,
};

/// What every operation works on, for routes and commands alike. Safe to share between threads.
class Service {
 public:
  Service(const LiveConfig& config, SampleMode sample_mode);

  std::shared_ptr<const Config> config() const { return config_.current(); }
  const SettingChoices& flags() const { return config_.flags(); }

  /// The history that is being served. Ask for each operation: it changes with the settings.
  std::shared_ptr<History> history();
  bool is_sample();
  /// By the settings in force whenever it is called.
  WindowOf window_of() const;
  Territory territory();
  /// A session's working folder, if it may be a root. This reads no log.
  std::optional<Boundary> root_at(const Path& working_folder);

  /// Of the rules and tasks. They are real while the sample only stands in, since a pipeline needs no
  /// history.
  Path state_folder() const;
  housekeeping::Household household();
  Progress& housekeeping_progress() { return housekeeping_progress_; }
  housekeeping::Presence& presence() { return presence_; }

  /// For an exit that cannot wait for the destructor.
  void remove_temporary_files() const;

 private:
  Path sample_state_folder() const { return sample_folder_->path() / "state"; }
  std::vector<Boundary> admit_roots(std::set<Path> working_folders);
  /// The user's own history, even while the sample is served.
  std::shared_ptr<History> real_history();

  const LiveConfig& config_;
  SampleMode sample_mode_;
  Path start_folder_;
  Roots roots_;
  std::optional<TemporaryFolder> sample_folder_;
  Progress housekeeping_progress_;
  housekeeping::Presence presence_;

  std::mutex mutex_;
  std::shared_ptr<const Config> history_config_;  // what real_history_ was made for
  std::shared_ptr<History> real_history_;
  std::shared_ptr<History> sample_history_;
};

}  // namespace wi::api
