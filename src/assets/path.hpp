#pragma once

#include <string>
#include <string_view>

// The parts of a path, as text. Either slash separates folders, on every system.

namespace actorfx::detail {

/// "a/b.c.PNG" gives "b.c.PNG", "a/b.c" and ".png".
std::string_view file_name(std::string_view path);
std::string_view without_extension(std::string_view path);
std::string lower_extension(std::string_view path);
/// "a/b.png" gives "a/", and "b.png" gives "".
std::string_view folder_of(std::string_view path);
/// Of ASCII letters only.
std::string lower_case(std::string_view text);

/// By its extension.
bool is_descriptor(std::string_view path);
bool is_image(std::string_view path);
bool is_model(std::string_view path);

}  // namespace actorfx::detail
