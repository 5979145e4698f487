#pragma once

#include <string>
#include <string_view>

// The parts of a path, as text. Either slash separates folders, on every system.

namespace actorfx::detail {

/// "a/b.c.PNG" gives "b.c.PNG", "a/b.c" and ".png".
std::string_view file_name(std::string_view path);
std::string_view without_extension(std::string_view path);
std::string lower_extension(std::string_view path);

}  // namespace actorfx::detail
