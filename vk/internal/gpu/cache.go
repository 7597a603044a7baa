package gpu

// #include <stdlib.h>
import "C"

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"unsafe"

	"github.com/klauspost/compress/zstd"
	vk "github.com/vulkan-go/vulkan"

	"github.com/scorp/scorp/internal/files/safefile"
)

// openPipelineCache does without the file if that fails in any way. It is packed for the sake of the checksum, since
// a driver may crash on a damaged one.
func (d *Device) openPipelineCache(folder string) {
	const largest = 256 << 20
	d.cache = nil
	if folder == "" {
		return
	}
	properties := propertiesOf(d.physical)
	path := filepath.Join(folder, fmt.Sprintf("%04x-%04x.pipelines", properties.VendorID, properties.DeviceID))
	packed, _ := os.ReadFile(path)
	unpacker, _ := zstd.NewReader(nil, zstd.WithDecoderMaxMemory(largest))
	defer unpacker.Close()
	old, err := unpacker.DecodeAll(packed, nil)
	info := &vk.PipelineCacheCreateInfo{SType: vk.StructureTypePipelineCacheCreateInfo}
	if err == nil && len(old) > 0 {
		info.InitialDataSize = uint(len(old))
		info.PInitialData = C.CBytes(old)
		defer C.free(info.PInitialData)
	}
	d.cache = create(d, "make a pipeline cache", info, vk.CreatePipelineCache)
	d.onClose(func() {
		if data := d.cachedPipelines(); data != nil && !bytes.Equal(data, old) && os.MkdirAll(folder, 0o700) == nil {
			packer, _ := zstd.NewWriter(nil)
			safefile.Put(path, packer.EncodeAll(data, nil))
		}
		vk.DestroyPipelineCache(d.device, d.cache, nil)
	})
}

func (d *Device) cachedPipelines() []byte {
	size := new(uint)
	if d.Err() != nil || vk.GetPipelineCacheData(d.device, d.cache, size, nil) != vk.Success || *size == 0 {
		return nil
	}
	data := make([]byte, *size)
	if vk.GetPipelineCacheData(d.device, d.cache, size, unsafe.Pointer(&data[0])) != vk.Success {
		return nil
	}
	return data[:*size]
}
