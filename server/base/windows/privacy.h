#pragma once

namespace wi::windows {

/// The security descriptor of a file or folder that is for this user and the system alone. It lasts.
void* owner_only();

}  // namespace wi::windows
