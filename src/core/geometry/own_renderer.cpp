#include "actorfx/core/own_renderer.hpp"

#include <algorithm>
#include <cmath>

#include "core/definition/material_data.hpp"
#include "core/geometry/distance_field.hpp"
#include "core/geometry/frame.hpp"
#include "core/geometry/math3d.hpp"
#include "core/geometry/own_terms.hpp"
#include "core/try.hpp"

namespace actorfx {
namespace {

Status expect_all_values(const detail::MaterialData& data, std::span<const float> values) {
  if (values.size() < static_cast<std::size_t>(data.value_count)) {
    return Error{data.name, 0, "there are fewer values than an actor of this material has",
                 "Give World::values room for as many as it returns"};
  }
  return {};
}

Status localize_in(const Material& material, std::span<float> values,
                   const detail::OwnSpace& space) {
  const detail::MaterialData& data = detail::Access::data(material);
  ACTORFX_TRY(expect_all_values(data, values));
  detail::localize(data, space, values.data());
  return {};
}

}  // namespace

Status localize_values(const Material& material, std::span<float> values, const Mat4& transform,
                       Size frame) {
  using detail::column;
  return localize_in(material, values,
                     detail::sprite_space(column(transform, 0), column(transform, 1),
                                          column(transform, 3), frame));
}

Status localize_values(const Material& material, std::span<float> values, const Mat4& transform,
                       const Bounds& bounds) {
  return localize_in(material, values, {detail::Target::mesh, transform, bounds});
}

Result<SpriteMargin> sprite_margin(const Material& material, std::span<const float> values,
                                   Size frame, float texels_per_pixel) {
  const detail::MaterialData& data = detail::Access::data(material);
  ACTORFX_TRY(expect_all_values(data, values));
  const detail::Margin margin = data.margin(values.data(), frame, texels_per_pixel);
  return SpriteMargin{margin[0], margin[1], margin[2], margin[3]};
}

Result<Image> distance_image(const Material& material, const Image& image, const Frame& frame) {
  const Size size{image.width, image.height};
  const Frame whole = detail::complete_frame(frame, size);
  if (!detail::frame_fits(whole, size) ||
      image.pixels.size() != std::size_t{4} * size.width * size.height) {
    return Error{"", 0, "the frame does not lie inside the image's pixels",
                 "Check the frame's rect, trim and size, and give four bytes a texel"};
  }
  const int reach = detail::Access::data(material).reach;
  const detail::DistanceField field = detail::make_distance_field(image, whole, reach);
  Image packed{field.width, field.height, {}};
  packed.pixels.reserve(field.distances.size() * 2);
  for (const float distance : field.distances) {
    const float steps = distance / detail::packed_distance_step(reach) + 128;
    const long fixed = std::lround(std::clamp(steps * 256, 0.0F, 65535.0F));
    packed.pixels.push_back(static_cast<std::uint8_t>(fixed / 256));
    packed.pixels.push_back(static_cast<std::uint8_t>(fixed % 256));
  }
  return packed;
}

}  // namespace actorfx
