#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <tuple>

#include "assets/pages.hpp"
#include "core/try.hpp"

namespace actorfx::detail {
namespace {

/// Clear texels between two frames, for a renderer that filters past a frame's edge.
constexpr int repack_gutter = 2;

/// One picture to copy. Frames that share their stored texels share one.
struct Piece {
  Rect from;  ///< With its upright sides.
  const Storage* stored = nullptr;
  Rect to;
};

/// Lays the pieces in rows of at most `width`, tallest first, and gives the size that they take.
std::pair<int, std::int64_t> lay_in_rows(const std::vector<Piece*>& pieces, int width, int gutter) {
  int x = 0;
  int widest = 0;
  std::int64_t top = 0;
  std::int64_t bottom = 0;
  for (Piece* piece : pieces) {
    if (x + piece->to.width > width) {
      x = 0;
      top = bottom + gutter;
    }
    piece->to.x = x;
    piece->to.y = static_cast<int>(std::min<std::int64_t>(top, max_image_side));
    widest = std::max(widest, x + piece->to.width);
    bottom = std::max(bottom, top + piece->to.height);
    x += piece->to.width + gutter;
  }
  return {widest, bottom};
}

std::optional<Size> place_pieces(std::vector<Piece>& pieces) {
  std::vector<Piece*> order;
  double area = 0;
  int widest = 0;
  for (Piece& piece : pieces) {
    order.push_back(&piece);
    area += (piece.to.width + 1.0 * repack_gutter) * (piece.to.height + repack_gutter);
    widest = std::max(widest, piece.to.width);
  }
  std::stable_sort(order.begin(), order.end(),
                   [](const Piece* a, const Piece* b) { return a->to.height > b->to.height; });
  const auto square = static_cast<int>(std::min(std::sqrt(area) * 1.1, 1.0 * max_image_side));
  for (const auto& [limit, gutter] : {std::pair{std::max(widest, square), repack_gutter},
                                      {max_image_side, repack_gutter},
                                      {max_image_side, 0}}) {
    if (const auto [width, height] = lay_in_rows(order, limit, gutter); height <= max_image_side) {
      return Size{width, static_cast<int>(height)};
    }
  }
  return std::nullopt;
}

/// For each texel of a rectangle of the page, row by row, whether its centre is in some triangle.
std::vector<std::uint8_t> polygon_mask(const std::vector<Vec2>& corners, const Rect& area) {
  std::vector<std::uint8_t> mask(static_cast<std::size_t>(area.width) * area.height);
  for (std::size_t first = 0; first < corners.size(); first += 3) {
    for (int row = 0; row < area.height; ++row) {
      const double y = area.y + row + 0.5;
      double left = INFINITY;
      double right = -left;
      for (std::size_t side = 0; side < 3; ++side) {
        const Vec2 a = corners[first + side];
        const Vec2 b = corners[first + (side + 1) % 3];
        if ((a.y < y) != (b.y < y)) {
          const double x = a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x);
          left = std::min(left, x);
          right = std::max(right, x);
        }
      }
      // With a hair to spare, so that rounding opens no crack between two triangles.
      constexpr double hair = 1e-3;
      const double from = std::max(std::ceil(left - area.x - 0.5 - hair), 0.0);
      const double to = std::min(std::floor(right - area.x - 0.5 + hair) + 1, 1.0 * area.width);
      if (from < to) {
        std::fill_n(&mask[static_cast<std::size_t>(row) * area.width + static_cast<int>(from)],
                    static_cast<int>(to - from), 1);
      }
    }
  }
  return mask;
}

void copy_piece(const Piece& piece, const Image& page, Image& sheet) {
  const auto [left, top, width, height] = piece.from;
  const int turns = piece.stored->turns;
  const Rect area = turns % 2 == 0 ? piece.from : Rect{left, top, height, width};
  const std::vector<Vec2>& corners = piece.stored->triangles;
  const auto mask = corners.empty() ? std::vector<std::uint8_t>() : polygon_mask(corners, area);
  const auto texel = [](auto& image, int x, int y) {
    return image.pixels.data() + (static_cast<std::size_t>(y) * image.width + x) * 4;
  };
  for (int v = 0; v < height && width > 0; ++v) {
    if (turns == 0 && mask.empty()) {
      std::copy_n(texel(page, left, top + v), 4 * width, texel(sheet, piece.to.x, piece.to.y + v));
      continue;
    }
    for (int u = 0; u < width; ++u) {
      const int x = std::array{u, height - 1 - v, width - 1 - u, v}[turns];
      const int y = std::array{v, u, height - 1 - v, width - 1 - u}[turns];
      if (mask.empty() || mask[static_cast<std::size_t>(y) * area.width + x] != 0) {
        std::copy_n(texel(page, left + x, top + y), 4,
                    texel(sheet, piece.to.x + u, piece.to.y + v));
      }
    }
  }
}

}  // namespace

Result<LoadedAtlas> repack(Atlas atlas, const std::vector<Storage>& storage,
                           const std::function<Result<Image>(std::size_t page)>& page) {
  std::vector<Piece> pieces;
  std::vector<std::size_t> piece_of_frame;
  std::map<std::tuple<std::size_t, int, int, int, int, int>, std::size_t> known;
  for (std::size_t index = 0; index < storage.size(); ++index) {
    const Rect& rect = atlas.frames[index].frame.rect;
    const Storage& stored = storage[index];
    std::size_t piece =
        known
            .try_emplace({stored.page, stored.turns, rect.x, rect.y, rect.width, rect.height},
                         pieces.size())
            .first->second;
    if (piece == pieces.size() || pieces[piece].stored->triangles != stored.triangles) {
      piece = pieces.size();
      // A frame with no stored texels gets a clear one.
      const bool blank = rect.width == 0 || rect.height == 0;
      pieces.push_back({rect, &stored, {0, 0, blank ? 1 : rect.width, blank ? 1 : rect.height}});
    }
    piece_of_frame.push_back(piece);
  }
  const std::optional<Size> size = place_pieces(pieces);
  if (!size) {
    return Error{atlas.name, 0, "its frames together do not fit an image of 16384x16384",
                 "Scale them down, or split them into several inputs"};
  }

  std::map<std::size_t, std::vector<const Piece*>> by_page;
  for (const Piece& piece : pieces) {
    by_page[piece.stored->page].push_back(&piece);
  }
  Image sheet{size->width, size->height};
  for (const auto& [number, members] : by_page) {
    ACTORFX_TAKE(const Image image, page(number));
    // Only now, so that a descriptor that is wrong for its image claims no memory.
    sheet.pixels.resize(static_cast<std::size_t>(sheet.width) * sheet.height * 4);
    for (const Piece* piece : members) {
      copy_piece(*piece, image, sheet);
    }
  }
  for (std::size_t index = 0; index < storage.size(); ++index) {
    Frame& frame = atlas.frames[index].frame;
    frame.rect = pieces[piece_of_frame[index]].to;
    frame.rotated = false;
    frame.trim_x = std::min(frame.trim_x, frame.size.width - frame.rect.width);
    frame.trim_y = std::min(frame.trim_y, frame.size.height - frame.rect.height);
  }
  return LoadedAtlas{std::move(atlas), std::move(sheet)};
}

}  // namespace actorfx::detail
