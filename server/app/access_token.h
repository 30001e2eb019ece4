#pragma once

#include <optional>
#include <string>

#include "base/fs/file.h"

/// The bearer token lets in a caller whom the operating system does not identify as the server's own user.
namespace wi {

Path token_file(const Path& state_dir);

/// Returns nothing if the token file is missing, too short, or open to other users.
std::optional<std::string> read_token(const Path& state_dir);

/// Returns the saved token, and saves a new one first if there is none. Throws the Error `no-token`.
std::string ensure_token(const Path& state_dir);

std::string new_token();

}  // namespace wi
