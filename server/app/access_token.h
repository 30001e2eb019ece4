#pragma once

#include <optional>
#include <string>

#include "base/fs/file.h"

/// The bearer token that lets in callers whom the kernel does not vouch for.
namespace wi {

Path token_file(const Path& state_dir);

/// Empty if there is none that can be trusted.
std::optional<std::string> read_token(const Path& state_dir);

/// Makes one first if there is none. Throws the Error `no-token`.
std::string ensure_token(const Path& state_dir);

std::string new_token();

}  // namespace wi
