#pragma once

#include <optional>
#include <string>
#include <vector>

#include "config/settings.h"
#include "features/checkpoints/checkpoint_files.h"
#include "features/checkpoints/decisions.h"
#include "features/checkpoints/landmarks.h"
#include "features/checkpoints/state_file.h"

/// What each command would change. None of it writes: `CheckpointFiles::write` does. `language` is for new
/// files.
namespace wi::checkpoints {

struct SaveRequest {
  Tier tier = Tier::Full;
  std::string topic;
  std::optional<Language> language;
  Time now = 0;
};

std::vector<FileChange> plan_save(const CheckpointFiles& files, const SessionFacts& facts,
                                  const SaveRequest& request, const CheckpointSettings& settings);

/// Those that are missing.
std::vector<FileChange> plan_starters(const CheckpointFiles& files, std::optional<Language> language);
/// For AGENTS.md or CLAUDE.md.
std::string instructions_for_agents(Language language);

std::vector<FileChange> plan_decision(const CheckpointFiles& files, const Decision& decision,
                                      std::optional<Language> language);
std::vector<FileChange> plan_landmark(const CheckpointFiles& files, const Landmark& landmark,
                                      std::optional<Language> language);

}  // namespace wi::checkpoints
