#include "assets/pages.hpp"

#include <algorithm>
#include <bitset>
#include <cmath>

#include "core/text.hpp"
#include "core/try.hpp"

namespace actorfx::detail {
namespace {

/// "hero.pvr.ccz", "hero.png.json" and "hero.atlas.txt" give "hero", but "hero.v2.png" "hero.v2".
std::string_view bare_name(std::string_view path) {
  const std::string_view stem = without_extension(file_name(path));
  const std::string inner = lower_extension(stem);
  return is_image(stem) || inner == ".pvr" || inner == ".atlas" ? without_extension(stem) : stem;
}

/// Premultiplied, no colour is above its alpha. Straight art can be so by chance, but not with
/// bright texels at many levels of alpha.
bool looks_premultiplied(const Image& image) {
  constexpr std::size_t many_levels = 32;
  std::bitset<256> bright_levels;
  for (std::size_t at = 0; at < image.pixels.size(); at += 4) {
    const int alpha = image.pixels[at + 3];
    const int brightest = *std::max_element(&image.pixels[at], &image.pixels[at + 3]);
    if (brightest > alpha) {
      return false;
    }
    if (alpha < 128 && 2 * brightest > alpha) {
      bright_levels.set(alpha);
    }
  }
  return bright_levels.count() >= many_levels;
}

void unpremultiply_page(Image& image) {
  for (std::size_t at = 0; at < image.pixels.size(); at += 4) {
    const int alpha = image.pixels[at + 3];
    for (std::size_t channel = at; alpha > 0 && alpha < 255 && channel < at + 3; ++channel) {
      image.pixels[channel] = static_cast<std::uint8_t>(
          std::min(255, (image.pixels[channel] * 255 + alpha / 2) / alpha));
    }
  }
}

Status check_frames_inside(const Descriptor& descriptor, std::size_t page, Size image,
                           const std::string& path) {
  for (std::size_t index = 0; index < descriptor.storage.size(); ++index) {
    const AtlasFrame& item = descriptor.atlas.frames[index];
    const Rect& rect = item.frame.rect;
    const Size end{rect.x + (item.frame.rotated ? rect.height : rect.width),
                   rect.y + (item.frame.rotated ? rect.width : rect.height)};
    if (descriptor.storage[index].page == page &&
        (end.width > image.width || end.height > image.height)) {
      return Error{descriptor.atlas.name, 0,
                   "the frame " + quote(item.name) + " lies outside " + quote(file_name(path)) +
                       ": it needs " + format_size(end) + " pixels and the image has " +
                       format_size(image),
                   "Export the descriptor and the image together"};
    }
  }
  return {};
}

/// The files that a page may be, likeliest first. Descriptors often name a folder of the machine
/// that packed them, a compressed texture, or what the image was called before both were renamed.
/// If none of them exists, it gives the path that the descriptor names.
std::vector<std::string> page_candidates(const Descriptor& descriptor, std::size_t page,
                                         const SpriteFiles& files) {
  const DescribedPage& described = descriptor.pages[page];
  const std::string& owner =
      described.named_by.empty() ? descriptor.atlas.name : described.named_by;
  const std::string named = sibling_path(
      owner, described.image.empty() ? std::string(bare_name(owner)) + ".png" : described.image);
  std::vector<std::string> stems{std::string(bare_name(named))};
  if (descriptor.pages.size() == 1 + descriptor.companions.size()) {
    stems.emplace_back(bare_name(owner));
  }
  std::vector<std::string> wanted{std::string(file_name(named))};
  for (const std::string& stem : stems) {
    for (const char* extension : {".png", ".webp", ".jpg", ".jpeg", ".gif"}) {
      wanted.push_back(stem + extension);
    }
  }

  std::vector<std::string> paths;
  const auto add = [&](const std::string& path) {
    if (std::find(paths.begin(), paths.end(), path) == paths.end()) {
      paths.push_back(path);
    }
  };
  const auto look_in = [&](const std::string& folder, std::size_t kinds) {
    const Result<std::vector<std::string>> names = files.list(folder);
    if (!names) {
      return;
    }
    std::vector<std::string> lower;
    std::transform(names->begin(), names->end(), std::back_inserter(lower), lower_case);
    for (std::size_t kind = 0; kind < kinds; ++kind) {
      if (std::find(names->begin(), names->end(), wanted[kind]) != names->end()) {
        add(folder + wanted[kind]);
      } else if (const auto alike = std::find(lower.begin(), lower.end(), lower_case(wanted[kind]));
                 alike != lower.end()) {
        add(folder + (*names)[alike - lower.begin()]);
      }
    }
  };
  const std::string named_folder(folder_of(named));
  const std::string own_folder = sibling_path(owner, "");
  if (named_folder != own_folder) {
    look_in(named_folder, 1);
  }
  look_in(own_folder, wanted.size());
  if (paths.empty()) {
    add(named);
  }
  return paths;
}

struct FoundPage {
  std::string path;
  Image image;
};

Error unusable_page(const Descriptor& descriptor, const std::string& path, const Error& error) {
  return {descriptor.atlas.name, 0,
          "its image " + quote(file_name(path)) + " cannot be used: " + error.cause,
          is_image(path) ? "Put the image that was exported with it in the same folder"
                         : "Export its texture as PNG, and put that in the same folder"};
}

/// Many tools state a size that is a little off, or that of a page before it was cropped. An
/// enlarged copy, or a file of another name, is likely to be the wrong image.
bool is_suspect(const DescribedPage& described, const FoundPage& found) {
  const auto ratio = [](int side, int stated) { return static_cast<double>(side) / stated; };
  const double across = ratio(found.image.width, described.size.width);
  const double down = ratio(found.image.height, described.size.height);
  return (across >= 1.25 && std::abs(across - down) < 0.02) ||
         (!described.image.empty() &&
          lower_case(bare_name(described.image)) != lower_case(bare_name(found.path)));
}

/// The first candidate that has the stated size, or else the first that holds the frames.
Result<FoundPage> find_page(const Descriptor& descriptor, std::size_t page,
                            const SpriteFiles& files, std::vector<Error>& warnings) {
  const Size stated = descriptor.pages[page].size;
  std::optional<Result<FoundPage>> best;
  for (const std::string& path : page_candidates(descriptor, page, files)) {
    Result<Pictures> pictures = files.pictures(path);
    if (!pictures) {
      if (!best) {
        best = unusable_page(descriptor, path, pictures.error());
      }
      if (is_image(path)) {
        break;  // Another file must not stand in for a damaged one.
      }
      continue;
    }
    Image& image = pictures->frames.front();
    const Size size{image.width, image.height};
    const Status fits = check_frames_inside(descriptor, page, size, path);
    Result<FoundPage> found = fits ? Result(FoundPage{path, std::move(image)}) : fits.error();
    if (found && (stated.width == 0 || stated.height == 0 || size == stated)) {
      return found;
    }
    if (!best || (found && !*best)) {
      best = std::move(found);
    }
  }
  if (const Result<FoundPage>& found = *best; found && is_suspect(descriptor.pages[page], *found)) {
    warnings.push_back({descriptor.atlas.name, 0,
                        "it was made for an image of " + format_size(stated) + ", and " +
                            quote(file_name(found->path)) + " has " +
                            format_size({found->image.width, found->image.height}),
                        "If its frames look wrong, export the descriptor and the image together"});
  }
  return *std::move(best);
}

/// Whether a Frame cannot describe some picture where it lies.
bool needs_repacking(const Descriptor& descriptor) {
  for (std::size_t index = 0; index < descriptor.storage.size(); ++index) {
    const Storage& stored = descriptor.storage[index];
    const Rect& rect = descriptor.atlas.frames[index].frame.rect;
    if (stored.page > 0 || stored.turns > 1 || !stored.triangles.empty() || rect.width == 0 ||
        rect.height == 0) {
      return true;
    }
  }
  return false;
}

}  // namespace

std::string find_page_path(const Descriptor& descriptor, std::size_t page,
                           const SpriteFiles& files) {
  const std::vector<std::string> paths = page_candidates(descriptor, page, files);
  if (paths.size() > 1) {
    std::vector<Error> ignored;
    if (const Result<FoundPage> found = find_page(descriptor, page, files, ignored)) {
      return found->path;
    }
  }
  return paths.front();
}

Result<LoadedAtlas> load_pages(Descriptor descriptor, const SpriteFiles& files) {
  std::vector<Error> warnings = std::move(descriptor.atlas.warnings);
  std::string first_image;
  const auto read_page = [&](std::size_t page) -> Result<Image> {
    ACTORFX_TAKE(FoundPage found, find_page(descriptor, page, files, warnings));
    using Alpha = DescribedPage::Alpha;
    const Alpha alpha = descriptor.pages[page].alpha;
    if (alpha == Alpha::premultiplied ||
        (alpha == Alpha::unstated && looks_premultiplied(found.image))) {
      unpremultiply_page(found.image);
    }
    if (first_image.empty()) {
      first_image = file_name(found.path);
    }
    return std::move(found.image);
  };
  LoadedAtlas loaded;
  if (needs_repacking(descriptor)) {
    ACTORFX_TAKE(loaded, repack(descriptor.atlas, descriptor.storage, read_page));
  } else {
    ACTORFX_TAKE(loaded.image, read_page(0));
    loaded.atlas = std::move(descriptor.atlas);
  }
  const std::string& named = descriptor.pages.front().image;
  loaded.atlas.image = file_name(named) == first_image ? named : first_image;
  loaded.atlas.warnings = std::move(warnings);
  return loaded;
}

}  // namespace actorfx::detail
