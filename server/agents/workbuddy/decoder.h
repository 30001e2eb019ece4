#pragma once

#include <memory>
#include <string>

#include "agents/agent.h"
#include "agents/workbuddy/app_database.h"

namespace wi::workbuddy {

/// `cwd` is for a transcript whose first line has none.
std::unique_ptr<Decoder> create_decoder(const Path& transcript, std::string cwd, const std::string& saved);

/// For a session that has no transcript. It tells what `row` does, whatever line it is given.
std::unique_ptr<Decoder> create_row_decoder(SessionRow row);

}  // namespace wi::workbuddy
