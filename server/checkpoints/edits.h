#pragma once

#include <optional>
#include <string>
#include <vector>

#include "checkpoints/decisions.h"
#include "checkpoints/landmarks.h"
#include "checkpoints/notebook.h"
#include "checkpoints/state_file.h"
#include "config/settings.h"

/// What each command would change. None of it writes: `Notebook::write` does. `language` is for new files.
namespace wi::checkpoints {

struct SaveRequest {
  Tier tier = Tier::Full;
  std::string topic;
  std::optional<Language> language;
  Time now = 0;
};

std::vector<FileChange> plan_save(const Notebook& notebook, const Facts& facts, const SaveRequest& request,
                                  const CheckpointSettings& settings);

/// Those that are missing.
std::vector<FileChange> plan_starters(const Notebook& notebook, std::optional<Language> language);
/// For AGENTS.md or CLAUDE.md.
std::string instructions_for_agents(Language language);

std::vector<FileChange> plan_decision(const Notebook& notebook, const Decision& decision,
                                      std::optional<Language> language);
std::vector<FileChange> plan_landmark(const Notebook& notebook, const Landmark& landmark,
                                      std::optional<Language> language);

}  // namespace wi::checkpoints
