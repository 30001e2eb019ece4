#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>

#include "app/allowed_paths.h"
#include "config/live_config.h"
#include "history/history.h"

namespace wi {

constexpr std::string_view kVersion = WORKSPACE_INSPECTOR_VERSION;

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
  const SettingOverrides& flags() const { return config_.flags(); }

  /// The history that is being served. Ask for each operation: it changes with the settings.
  std::shared_ptr<History> history();
  bool is_sample();
  /// By the settings in force whenever it is called.
  ContextWindowLookup context_window_of() const;
  AllowedPaths allowed_paths();
  /// A session's working folder, if it may be a root. This reads no log.
  std::optional<RootFolder> root_at(const Path& working_folder);

  /// Of the rules and tasks. They are real while the sample only stands in, since a pipeline needs no
  /// history.
  Path state_folder() const;
  /// Returns the state folder of the history that is served, so that the sample has a trash of its own.
  Path history_state_folder();
  /// Tells how far an operation that copies or moves files is.
  Progress& work_progress() { return work_progress_; }

  /// For an exit that cannot wait for the destructor.
  void remove_temporary_files() const;

 private:
  Path sample_state_folder() const { return sample_folder_->path() / "state"; }
  std::vector<RootFolder> admit_roots(std::set<Path> working_folders);
  /// The user's own history, even while the sample is served.
  std::shared_ptr<History> real_history();

  const LiveConfig& config_;
  SampleMode sample_mode_;
  Path start_folder_;
  Roots roots_;
  std::optional<TemporaryFolder> sample_folder_;
  Progress work_progress_;

  std::mutex mutex_;
  std::shared_ptr<const Config> history_config_;  // what real_history_ was made for
  std::shared_ptr<History> real_history_;
  std::shared_ptr<History> sample_history_;
};

}  // namespace wi
