//! Presents through `pixels` and our own WGSL pass, which also stretches a smaller world.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use pixels::{Pixels, PixelsBuilder, SurfaceTexture, wgpu};
use winit::window::Window;

use app::Picture;
use render::Frame;

use super::adapter::{Adapter, GpuError, catch_panic};

/// The places of the two textures. The backdrop is the world, when it is drawn smaller than the window.
const FRAME: usize = 0;
const BACKDROP: usize = 1;

pub struct Gpu {
    pixels: Pixels<'static>,
    pipeline: wgpu::RenderPipeline,
    sampler: wgpu::Sampler,
    textures: [wgpu::Texture; 2],
    bindings: wgpu::BindGroup,
    window: Arc<Window>,
    /// The first error from the device, or its loss.
    fault: Arc<OnceLock<GpuError>>,
}

/// Mesa looks for a Wayland display even on X11, and with no runtime folder libwayland calls that
/// an error on stderr.
#[cfg(target_os = "linux")]
fn silence_libwayland() -> Result<(), libloading::Error> {
    use std::ffi::{c_char, c_void};
    type Handler = extern "C" fn(*const c_char, *mut c_void);
    extern "C" fn ignore(_format: *const c_char, _arguments: *mut c_void) {}
    // SAFETY: the types are those of wayland-client-core.h, and the library is never unloaded.
    unsafe {
        let library = Box::leak(Box::new(libloading::Library::new("libwayland-client.so.0")?));
        library.get::<unsafe extern "C" fn(Handler)>(c"wl_log_set_handler_client")?(ignore);
    }
    Ok(())
}

impl Gpu {
    pub fn open(window: &Arc<Window>, backends: wgpu::Backends) -> Result<Gpu, GpuError> {
        #[cfg(target_os = "linux")]
        if std::env::var_os("XDG_RUNTIME_DIR").is_none_or(|folder| folder.is_empty()) {
            let _ = silence_libwayland();
        }
        catch_panic(|| Gpu::build(window, backends))
    }

    pub fn adapter(&self) -> Adapter {
        Adapter::of(self.pixels.adapter())
    }

    pub fn present(&mut self, picture: Picture) -> Result<Duration, GpuError> {
        catch_panic(|| self.draw(picture))
    }

    fn build(window: &Arc<Window>, backends: wgpu::Backends) -> Result<Gpu, GpuError> {
        // Its own buffer stays one pixel: frames go to our textures with no copy in between.
        let surface = SurfaceTexture::new(1, 1, window.clone());
        let pixels = match PixelsBuilder::new(1, 1, surface).wgpu_backend(backends).build() {
            Ok(pixels) => pixels,
            Err(pixels::Error::AdapterNotFound | pixels::Error::CreateSurface(_)) => {
                return Err(GpuError::NoDriver);
            }
            Err(error) => return Err(GpuError::failed(error)),
        };
        let device = pixels.device();
        let fault = Arc::new(OnceLock::new());
        let on_error = fault.clone();
        let on_loss = fault.clone();
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            _ = on_error.set(GpuError::failed(error))
        }));
        device.set_device_lost_callback(move |_, cause| {
            _ = on_loss.set(GpuError::failed(format_args!("the device was lost ({cause})")));
        });
        let pipeline = pipeline(device, pixels.surface_texture_format());
        let filter = wgpu::FilterMode::Linear;
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: filter,
            min_filter: filter,
            ..Default::default()
        });
        let textures = [(); 2].map(|()| texture(device, extent(&Frame::new(1, 1))));
        let bindings = bindings(device, &pipeline, &textures, &sampler);
        match fault.get() {
            Some(cause) => Err(cause.clone()),
            None => Ok(Gpu { pixels, pipeline, sampler, textures, bindings, window: window.clone(), fault }),
        }
    }

    fn draw(&mut self, picture: Picture) -> Result<Duration, GpuError> {
        let started = Instant::now();
        let size = extent(picture.frame);
        if self.textures[FRAME].size() != size {
            self.pixels.resize_surface(size.width, size.height).map_err(GpuError::failed)?;
        }
        self.upload(FRAME, picture.frame);
        if let Some(backdrop) = picture.backdrop {
            self.upload(BACKDROP, backdrop);
        }
        let work = started.elapsed();
        let drawn = self.pixels.render_with(|encoder, target, _| {
            let ops = wgpu::Operations::default();
            let attachment = wgpu::RenderPassColorAttachment {
                view: target,
                depth_slice: None,
                resolve_target: None,
                ops,
            };
            let attachments = [Some(attachment)];
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &attachments,
                ..Default::default()
            });
            pass.set_pipeline(&self.pipeline);
            pass.set_bind_group(0, &self.bindings, &[]);
            // One triangle covers the window.
            pass.draw(0..3, 0..1);
            // Only now is a present certain. After this notice, Wayland sends no redraw until one comes.
            self.window.pre_present_notify();
            Ok(())
        });
        match (drawn, self.fault.get()) {
            (_, Some(cause)) => Err(cause.clone()),
            (Ok(()), _) => Ok(work),
            // The window is changing size or hidden. Submitting nothing frees the uploads.
            (Err(pixels::Error::Surface(wgpu::SurfaceError::Outdated | wgpu::SurfaceError::Timeout)), _) => {
                self.pixels.queue().submit([]);
                Ok(work)
            }
            (Err(error), _) => Err(GpuError::failed(error)),
        }
    }

    fn upload(&mut self, index: usize, frame: &Frame) {
        let device = self.pixels.device();
        let size = extent(frame);
        if self.textures[index].size() != size {
            self.textures[index] = texture(device, size);
            self.bindings = bindings(device, &self.pipeline, &self.textures, &self.sampler);
        }
        let layout = wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(4 * size.width),
            rows_per_image: None,
        };
        self.pixels.queue().write_texture(self.textures[index].as_image_copy(), frame.bytes(), layout, size);
    }
}

fn extent(frame: &Frame) -> wgpu::Extent3d {
    wgpu::Extent3d { width: frame.width() as u32, height: frame.height() as u32, depth_or_array_layers: 1 }
}

fn texture(device: &wgpu::Device, size: wgpu::Extent3d) -> wgpu::Texture {
    device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size,
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        // Not sRGB, so that the layers blend as they do on the CPU.
        format: wgpu::TextureFormat::Rgba8Unorm,
        usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
        view_formats: &[],
    })
}

fn bindings(
    device: &wgpu::Device,
    pipeline: &wgpu::RenderPipeline,
    textures: &[wgpu::Texture; 2],
    sampler: &wgpu::Sampler,
) -> wgpu::BindGroup {
    let [frame, backdrop] = textures.each_ref().map(|texture| texture.create_view(&Default::default()));
    let entry = |binding, resource| wgpu::BindGroupEntry { binding, resource };
    device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &pipeline.get_bind_group_layout(0),
        entries: &[
            entry(0, wgpu::BindingResource::TextureView(&frame)),
            entry(1, wgpu::BindingResource::TextureView(&backdrop)),
            entry(2, wgpu::BindingResource::Sampler(sampler)),
        ],
    })
}

fn pipeline(device: &wgpu::Device, format: wgpu::TextureFormat) -> wgpu::RenderPipeline {
    let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: Some("present.wgsl"),
        source: wgpu::ShaderSource::Wgsl(shaders::PRESENT.into()),
    });
    let constants = [("target_is_srgb", f64::from(format.is_srgb()))];
    let options = || wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("present"),
        layout: None,
        vertex: wgpu::VertexState {
            module: &module,
            entry_point: Some("corner"),
            compilation_options: options(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module: &module,
            entry_point: Some("pixel"),
            compilation_options: options(),
            targets: &[Some(format.into())],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview: None,
        cache: None,
    })
}
