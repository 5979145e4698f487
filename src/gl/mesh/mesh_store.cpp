#include "gl/mesh/mesh_store.hpp"

#include <span>

#include "core/try.hpp"
#include "draw/mesh/piece_places.hpp"
#include "gl/data_texture.hpp"
#include "gl/mesh/mesh_program.hpp"

namespace actorfx::detail {
namespace {

GlObject make_surface_sampler(GlContext& context, const Surface& surface) {
  constexpr std::array<GlEnum, 3> wraps = {glc::repeat, glc::clamp_to_edge, glc::mirrored_repeat};
  const bool nearest = surface.filter == Filter::nearest;
  return make_sampler(
      context,
      {{glc::texture_mag_filter, nearest ? glc::nearest : glc::linear},
       {glc::texture_min_filter, nearest ? glc::nearest_mipmap_nearest : glc::linear_mipmap_linear},
       {glc::texture_wrap_s, wraps[static_cast<std::size_t>(surface.wrap_u)]},
       {glc::texture_wrap_t, wraps[static_cast<std::size_t>(surface.wrap_v)]}});
}

void point_at_attributes(const GlApi& gl) {
  GlName location = 0;
  std::size_t offset = 0;
  for (const int width : mesh_attribute_widths) {
    gl.EnableVertexAttribArray(location);
    gl.VertexAttribPointer(location++, width, glc::float32, 0, sizeof(MeshVertex),
                           reinterpret_cast<const void*>(offset));
    offset += sizeof(float) * width;
  }
}

}  // namespace

Status StoredMesh::upload(GlContext& context, StateGuard& state) {
  if (!primitives_.empty() && primitives_.front().vertex_array) {
    return {};
  }
  textures_.clear();
  for (const Image& image : images_) {
    constexpr TexelFormat srgb{glc::srgb8_alpha8, glc::rgba, glc::unsigned_byte, 4};
    ACTORFX_TAKE(textures_.emplace_back(), make_texture(context, state, {image.width, image.height},
                                                        srgb, image.pixels.data()));
    ACTORFX_TRY(make_mipmaps(context));
  }
  std::vector<PrimitiveObjects> primitives;
  for (const PrimitiveGeometry& primitive : geometry.primitives) {
    using Kind = GlObject::Kind;
    primitives.push_back({{context, Kind::vertex_array},
                          {context, Kind::buffer},
                          {context, Kind::buffer},
                          make_surface_sampler(context, primitive.surface)});
    state.bind_vertex_array(primitives.back().vertex_array.name());
    state.bind_array_buffer(primitives.back().vertices.name());
    ACTORFX_TRY(
        fill_buffer(context, glc::array_buffer, std::as_bytes(std::span(primitive.vertices))));
    point_at_attributes(context.gl);
    context.gl.BindBuffer(glc::element_array_buffer, primitives.back().indices.name());
    std::vector<std::uint32_t> indices = primitive.indices;
    indices.insert(indices.end(), primitive.sheet_backs.begin(), primitive.sheet_backs.end());
    ACTORFX_TRY(fill_buffer(context, glc::element_array_buffer, std::as_bytes(std::span(indices))));
  }
  primitives_ = std::move(primitives);
  return {};
}

Status StoredMesh::upload_places(GlContext& context, StateGuard& state) {
  constexpr int texels = piece_place_count * piece_place_texels;
  static_assert(texels % data_texture_width == 0);
  if (!places_) {
    ACTORFX_TAKE(places_,
                 make_texture(context, state, {data_texture_width, texels / data_texture_width},
                              texels_rgba32ui, make_piece_places(geometry).data()));
  }
  return {};
}

void StoredMesh::bind(StateGuard& state, std::size_t primitive) const {
  state.bind_vertex_array(primitives_[primitive].vertex_array.name());
  const Surface& surface = geometry.primitives[primitive].surface;
  for (const auto& [unit, image] : {std::pair(mesh_image_unit, surface.image),
                                    std::pair(mesh_emission_unit, surface.emission_image)}) {
    if (image >= 0) {
      state.bind_texture(unit, textures_[image].name(), primitives_[primitive].sampler.name());
    }
  }
}

Size StoredMesh::image_size(std::size_t primitive) const {
  const int image = geometry.primitives[primitive].surface.image;
  return image < 0 ? Size{1, 1} : Size{images_[image].width, images_[image].height};
}

Result<Mesh> MeshStore::add(GlContext& context, const Model& model) {
  ACTORFX_TRY(check_model(model));
  for (const Image& image : model.images) {
    ACTORFX_TRY(check_texture_size(context, {image.width, image.height}, model.name));
  }
  auto mesh = std::make_unique<StoredMesh>(model);
  if (!context.lost) {
    StateGuard state = context.guard();
    if (const Status uploaded = mesh->upload(context, state); !uploaded) {
      return Error{model.name, 0, uploaded.error().cause, uploaded.error().cure};
    }
  }
  if (unused_.empty()) {
    unused_.push_back(static_cast<std::uint32_t>(slots_.size()));
    slots_.emplace_back();
  }
  const std::uint32_t index = unused_.back();
  unused_.pop_back();
  slots_[index].mesh = std::move(mesh);
  return Mesh{index, slots_[index].generation};
}

Status MeshStore::remove(Mesh mesh) {
  if (find(mesh) == nullptr) {
    return stale_mesh_error();
  }
  slots_[mesh.index] = {mesh.generation + 1, nullptr};
  unused_.push_back(mesh.index);
  return {};
}

Error stale_mesh_error() {
  return {"", 0, "the mesh was destroyed, or is not of this renderer",
          "Drop a handle when you destroy it"};
}

}  // namespace actorfx::detail
