//! The few calls of Embree's C interface that the peer needs, behind a safe scene.

use std::ffi::{c_char, c_void};
use std::ptr;

type Handle = *mut c_void;

const GEOMETRY_TRIANGLE: u32 = 0;
const BUFFER_INDEX: u32 = 0;
const BUFFER_VERTEX: u32 = 1;
const FORMAT_UINT3: u32 = 0x5003;
const FORMAT_FLOAT3: u32 = 0x9003;
const QUALITY_HIGH: u32 = 2;

pub const MISS: u32 = u32::MAX;

/// Embree 3's `RTCIntersectContext`.
#[cfg(not(feature = "embree4"))]
#[repr(C)]
struct Context {
    flags: u32,
    filter: Handle,
    instance: u32,
}

/// Embree 4's `RTCIntersectArguments`.
#[cfg(feature = "embree4")]
#[repr(C)]
struct Arguments {
    flags: u32,
    features: u32,
    unused: [Handle; 4],
}

/// `RTCRayHit8`.
#[derive(Default)]
#[repr(C, align(32))]
pub struct Packet {
    pub origin: [[f32; 8]; 3],
    pub near: [f32; 8],
    pub direction: [[f32; 8]; 3],
    time: [f32; 8],
    pub far: [f32; 8],
    pub mask: [u32; 8],
    id: [u32; 8],
    flags: [u32; 8],
    pub normal: [[f32; 8]; 3],
    uv: [[f32; 8]; 2],
    pub triangle: [u32; 8],
    pub geometry: [u32; 8],
    /// Embree 3 has room for one.
    instances: [[u32; 8]; 2],
}

#[repr(C, align(32))]
struct Lanes([i32; 8]);

#[cfg_attr(not(feature = "embree4"), link(name = "embree3"))]
#[cfg_attr(feature = "embree4", link(name = "embree4"))]
unsafe extern "C" {
    fn rtcNewDevice(config: *const c_char) -> Handle;
    fn rtcReleaseDevice(device: Handle);
    fn rtcGetDeviceError(device: Handle) -> u32;
    fn rtcNewScene(device: Handle) -> Handle;
    fn rtcReleaseScene(scene: Handle);
    fn rtcSetSceneBuildQuality(scene: Handle, quality: u32);
    fn rtcCommitScene(scene: Handle);
    fn rtcNewGeometry(device: Handle, kind: u32) -> Handle;
    fn rtcSetNewGeometryBuffer(
        geometry: Handle,
        kind: u32,
        slot: u32,
        format: u32,
        stride: usize,
        count: usize,
    ) -> Handle;
    fn rtcCommitGeometry(geometry: Handle);
    fn rtcAttachGeometry(scene: Handle, geometry: Handle) -> u32;
    fn rtcReleaseGeometry(geometry: Handle);
    #[cfg(not(feature = "embree4"))]
    fn rtcIntersect8(valid: *const Lanes, scene: Handle, context: *mut Context, packet: *mut Packet);
    #[cfg(feature = "embree4")]
    fn rtcIntersect8(valid: *const Lanes, scene: Handle, packet: *mut Packet, arguments: *mut Arguments);
}

pub struct Tree {
    device: Handle,
    scene: Handle,
}

// SAFETY: Embree allows any number of threads to query a committed scene.
unsafe impl Sync for Tree {}

impl Tree {
    /// Builds a tree of the highest quality.
    pub fn new(vertices: &[[f32; 3]], triangles: &[[u32; 3]]) -> Tree {
        assert!(triangles.as_flattened().iter().all(|&index| (index as usize) < vertices.len()));
        // SAFETY: handles are checked, each buffer is as long as what is copied in, and indices are in range.
        unsafe {
            let device = rtcNewDevice(ptr::null());
            assert!(!device.is_null(), "Embree did not start");
            let scene = rtcNewScene(device);
            let geometry = rtcNewGeometry(device, GEOMETRY_TRIANGLE);
            let points =
                rtcSetNewGeometryBuffer(geometry, BUFFER_VERTEX, 0, FORMAT_FLOAT3, 12, vertices.len());
            let indices =
                rtcSetNewGeometryBuffer(geometry, BUFFER_INDEX, 0, FORMAT_UINT3, 12, triangles.len());
            assert_eq!(rtcGetDeviceError(device), 0);
            points.cast::<[f32; 3]>().copy_from(vertices.as_ptr(), vertices.len());
            indices.cast::<[u32; 3]>().copy_from(triangles.as_ptr(), triangles.len());
            rtcCommitGeometry(geometry);
            rtcAttachGeometry(scene, geometry);
            rtcReleaseGeometry(geometry);
            rtcSetSceneBuildQuality(scene, QUALITY_HIGH);
            rtcCommitScene(scene);
            assert_eq!(rtcGetDeviceError(device), 0);
            Tree { device, scene }
        }
    }

    /// Traces the first `count` rays of a packet.
    pub fn intersect(&self, packet: &mut Packet, count: usize) {
        let valid = Lanes(std::array::from_fn(|lane| -i32::from(lane < count)));
        #[cfg(not(feature = "embree4"))]
        {
            const COHERENT: u32 = 1;
            let mut context = Context { flags: COHERENT, filter: ptr::null_mut(), instance: MISS };
            // SAFETY: the structures have Embree's layout and alignment, and the scene is committed.
            unsafe { rtcIntersect8(&valid, self.scene, &mut context, packet) }
        }
        #[cfg(feature = "embree4")]
        {
            const COHERENT: u32 = 1 << 16;
            const TRIANGLES_ONLY: u32 = 1 << 1;
            let mut arguments =
                Arguments { flags: COHERENT, features: TRIANGLES_ONLY, unused: [ptr::null_mut(); 4] };
            // SAFETY: as above.
            unsafe { rtcIntersect8(&valid, self.scene, packet, &mut arguments) }
        }
    }
}

impl Drop for Tree {
    fn drop(&mut self) {
        // SAFETY: each handle is released once.
        unsafe {
            rtcReleaseScene(self.scene);
            rtcReleaseDevice(self.device);
        }
    }
}
