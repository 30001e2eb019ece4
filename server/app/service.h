#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <tuple>

#include "agents/agent.h"
#include "app/allowed_paths.h"
#include "config/live_config.h"
#include "config/price_book.h"
#include "history/history.h"

/// app/ holds what routes and commands have in common, and knows no feature. Start at `Service`, which gives
/// them the settings, the history and the paths that may be read. parameters.h reads their input, and
/// common_json.h and formatting.h have the shared pieces of their output.
namespace wi {

constexpr std::string_view kVersion = WORKSPACE_INSPECTOR_VERSION;

/// Says when the built-in sample history is served in place of the user's.
enum class SampleMode : std::uint8_t {
  Never,
  /// The sample is served if there is no session at the start, and only until the first appears.
  UntilThereIsHistory,
  Always,
};

enum class Lifetime : std::uint8_t { OneCommand, Resident };

/// Holds what every operation works on, for routes and commands alike. Threads may share it.
class Service {
 public:
  Service(const LiveConfig& config, SampleMode sample_mode, Lifetime lifetime = Lifetime::OneCommand);

  std::shared_ptr<const Config> config() const { return config_.current(); }
  const SettingOverrides& flags() const { return config_.flags(); }

  /// Returns the history that is being served. Ask again for each operation, since it changes with the
  /// settings.
  std::shared_ptr<History> history();
  bool is_sample();
  /// Returns the prices in force. Ask again for each operation, since they change with the settings and with
  /// the files in the state folder.
  std::shared_ptr<const PriceBook> prices();
  /// Returns a lookup that goes by the settings in force each time it is called.
  ContextWindowLookup context_window_of() const;
  /// Returns the files that no request may reach, wherever they are.
  std::vector<Path> credential_files();
  AllowedPaths allowed_paths();
  /// Returns a session's working folder as a root, or nothing if it may not be one. This reads no log.
  std::optional<RootFolder> root_at(const Path& working_folder);

  /// Returns the state folder of the rules and tasks. It is the user's own unless the mode is
  /// `SampleMode::Always`, since a pipeline needs its rules and tasks even before there is any history.
  Path state_folder() const;
  /// Returns the state folder of the history that is served, so that the sample has a trash of its own.
  Path history_state_folder();
  /// Tells how far an operation that copies or moves files has got.
  Progress& work_progress() { return work_progress_; }

  /// Removes the sample's files, for an exit that cannot wait for the destructor.
  void remove_temporary_files() const;

 private:
  Path sample_state_folder() const { return sample_folder_->path() / "state"; }
  std::vector<RootFolder> admit_roots(std::set<Path> working_folders);
  /// Returns the user's own history, even while the sample is served.
  std::shared_ptr<History> real_history();

  const LiveConfig& config_;
  SampleMode sample_mode_;
  Lifetime lifetime_;
  Path start_folder_;
  RootPolicy roots_;
  std::optional<TemporaryFolder> sample_folder_;
  Progress work_progress_;

  std::mutex mutex_;
  /// This is the config that `real_history_` was made for.
  std::shared_ptr<const Config> history_config_;
  std::shared_ptr<History> real_history_;
  std::shared_ptr<History> sample_history_;

  /// This is what `prices_` was loaded from.
  std::tuple<std::shared_ptr<const Config>, std::optional<FileStatus>, std::optional<FileStatus>>
      price_sources_;
  std::shared_ptr<const PriceBook> prices_;
};

}  // namespace wi
