// A Vulkan layer that loses the device when a file called "lose" appears, and for good while "lose-all" is there.
#include <string.h>
#include <unistd.h>
#include <vulkan/vk_layer.h>

static PFN_vkGetInstanceProcAddr nextInstanceProc;
static PFN_vkGetDeviceProcAddr nextDeviceProc;
static VkInstance instance;
static int lost;

static VkResult createInstance(const VkInstanceCreateInfo *info, const VkAllocationCallbacks *allocator, VkInstance *out) {
	VkLayerInstanceCreateInfo *link = (VkLayerInstanceCreateInfo *)info->pNext;
	while (link->sType != VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO || link->function != VK_LAYER_LINK_INFO)
		link = (VkLayerInstanceCreateInfo *)link->pNext;
	nextInstanceProc = link->u.pLayerInfo->pfnNextGetInstanceProcAddr;
	link->u.pLayerInfo = link->u.pLayerInfo->pNext;
	VkResult result = ((PFN_vkCreateInstance)nextInstanceProc(NULL, "vkCreateInstance"))(info, allocator, out);
	instance = *out;
	return result;
}

static VkResult createDevice(VkPhysicalDevice physical, const VkDeviceCreateInfo *info, const VkAllocationCallbacks *allocator, VkDevice *out) {
	VkLayerDeviceCreateInfo *link = (VkLayerDeviceCreateInfo *)info->pNext;
	while (link->sType != VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO || link->function != VK_LAYER_LINK_INFO)
		link = (VkLayerDeviceCreateInfo *)link->pNext;
	nextDeviceProc = link->u.pLayerInfo->pfnNextGetDeviceProcAddr;
	link->u.pLayerInfo = link->u.pLayerInfo->pNext;
	lost = 0;
	return ((PFN_vkCreateDevice)nextInstanceProc(instance, "vkCreateDevice"))(physical, info, allocator, out);
}

static VkResult resetFences(VkDevice device, uint32_t count, const VkFence *fences) {
	lost = lost || unlink("lose") == 0 || access("lose-all", F_OK) == 0;
	return lost ? VK_ERROR_DEVICE_LOST : ((PFN_vkResetFences)nextDeviceProc(device, "vkResetFences"))(device, count, fences);
}

PFN_vkVoidFunction deviceProc(VkDevice device, const char *name) {
	if (!strcmp(name, "vkGetDeviceProcAddr")) return (PFN_vkVoidFunction)deviceProc;
	if (!strcmp(name, "vkResetFences")) return (PFN_vkVoidFunction)resetFences;
	return nextDeviceProc(device, name);
}

PFN_vkVoidFunction instanceProc(VkInstance of, const char *name) {
	if (!strcmp(name, "vkGetInstanceProcAddr")) return (PFN_vkVoidFunction)instanceProc;
	if (!strcmp(name, "vkCreateInstance")) return (PFN_vkVoidFunction)createInstance;
	if (!strcmp(name, "vkCreateDevice")) return (PFN_vkVoidFunction)createDevice;
	if (!strcmp(name, "vkResetFences")) return (PFN_vkVoidFunction)resetFences;
	return nextInstanceProc(of, name);
}
