// A Vulkan layer that does what real drivers do at their worst, as files in the current folder tell it:
//   lose            loses the device once
//   lose-all        and for as long as it is there
//   no-swapchain    fails to make the next swapchain
//   two-devices     lists the device twice, and the first that is opened can make no swapchain
//   megabytes       holds the most memory that there is
//   plain           has no wide lines, and no depth of 32 bits
// It appends to "frames" a byte for each that is presented, and to "cached" one for each pipeline cache that has data.
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include <vulkan/vk_layer.h>

static PFN_vkGetInstanceProcAddr nextInstanceProc;
static PFN_vkGetDeviceProcAddr nextDeviceProc;
static VkInstance instance;
static int lost, devices;

#define NEXT(name) ((PFN_##name)nextDeviceProc(device, #name))
#define NEXT_OF_INSTANCE(name) ((PFN_##name)nextInstanceProc(instance, #name))

static int isThere(const char *name) { return access(name, F_OK) == 0; }

static void count(const char *name) {
	FILE *file = fopen(name, "a");
	fputc('.', file);
	fclose(file);
}

static struct { VkDeviceMemory memory; VkDeviceSize size; } held[1024];
static PFN_vkQueuePresentKHR nextPresent;
static PFN_vkEnumeratePhysicalDevices nextEnumerate;
static PFN_vkGetPhysicalDeviceFeatures nextFeatures;
static PFN_vkGetPhysicalDeviceFormatProperties nextFormat;

static VkResult createInstance(const VkInstanceCreateInfo *info, const VkAllocationCallbacks *allocator, VkInstance *out) {
	VkLayerInstanceCreateInfo *link = (VkLayerInstanceCreateInfo *)info->pNext;
	while (link->sType != VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO || link->function != VK_LAYER_LINK_INFO)
		link = (VkLayerInstanceCreateInfo *)link->pNext;
	nextInstanceProc = link->u.pLayerInfo->pfnNextGetInstanceProcAddr;
	link->u.pLayerInfo = link->u.pLayerInfo->pNext;
	VkResult result = ((PFN_vkCreateInstance)nextInstanceProc(NULL, "vkCreateInstance"))(info, allocator, out);
	instance = *out;
	nextEnumerate = NEXT_OF_INSTANCE(vkEnumeratePhysicalDevices);
	nextFeatures = NEXT_OF_INSTANCE(vkGetPhysicalDeviceFeatures);
	nextFormat = NEXT_OF_INSTANCE(vkGetPhysicalDeviceFormatProperties);
	return result;
}

static VkResult createDevice(VkPhysicalDevice physical, const VkDeviceCreateInfo *info, const VkAllocationCallbacks *allocator, VkDevice *out) {
	VkLayerDeviceCreateInfo *link = (VkLayerDeviceCreateInfo *)info->pNext;
	while (link->sType != VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO || link->function != VK_LAYER_LINK_INFO)
		link = (VkLayerDeviceCreateInfo *)link->pNext;
	nextDeviceProc = link->u.pLayerInfo->pfnNextGetDeviceProcAddr;
	link->u.pLayerInfo = link->u.pLayerInfo->pNext;
	lost = 0;
	devices++;
	VkResult result = NEXT_OF_INSTANCE(vkCreateDevice)(physical, info, allocator, out);
	nextPresent = (PFN_vkQueuePresentKHR)nextDeviceProc(*out, "vkQueuePresentKHR");
	return result;
}

static VkResult resetFences(VkDevice device, uint32_t count, const VkFence *fences) {
	lost = lost || unlink("lose") == 0 || isThere("lose-all");
	return lost ? VK_ERROR_DEVICE_LOST : NEXT(vkResetFences)(device, count, fences);
}

static VkResult createSwapchain(VkDevice device, const VkSwapchainCreateInfoKHR *info, const VkAllocationCallbacks *allocator, VkSwapchainKHR *out) {
	if (unlink("no-swapchain") == 0 || (isThere("two-devices") && devices == 1)) return VK_ERROR_INITIALIZATION_FAILED;
	return NEXT(vkCreateSwapchainKHR)(device, info, allocator, out);
}

static VkResult enumerateDevices(VkInstance of, uint32_t *count, VkPhysicalDevice *out) {
	if (!isThere("two-devices")) return nextEnumerate(of, count, out);
	uint32_t one = 1;
	*count = 2;
	if (out) {
		nextEnumerate(of, &one, out);
		out[1] = out[0];
	}
	return VK_SUCCESS;
}

static VkResult allocateMemory(VkDevice device, const VkMemoryAllocateInfo *info, const VkAllocationCallbacks *allocator, VkDeviceMemory *out) {
	unsigned long most = 1 << 20;
	FILE *file = fopen("megabytes", "r");
	if (file) {
		fscanf(file, "%lu", &most);
		fclose(file);
	}
	VkDeviceSize total = info->allocationSize;
	int place = 0;
	for (int i = 0; i < 1024; i++) {
		total += held[i].size;
		if (!held[i].size) place = i;
	}
	if (total > most << 20) return VK_ERROR_OUT_OF_DEVICE_MEMORY;
	VkResult result = NEXT(vkAllocateMemory)(device, info, allocator, out);
	held[place].memory = *out;
	held[place].size = info->allocationSize;
	return result;
}

static void freeMemory(VkDevice device, VkDeviceMemory memory, const VkAllocationCallbacks *allocator) {
	for (int i = 0; i < 1024; i++)
		if (held[i].memory == memory) held[i].size = 0;
	NEXT(vkFreeMemory)(device, memory, allocator);
}

static void getFeatures(VkPhysicalDevice physical, VkPhysicalDeviceFeatures *features) {
	nextFeatures(physical, features);
	if (isThere("plain")) features->wideLines = VK_FALSE;
}

static void getFormat(VkPhysicalDevice physical, VkFormat format, VkFormatProperties *properties) {
	nextFormat(physical, format, properties);
	if (isThere("plain") && format == VK_FORMAT_D32_SFLOAT) properties->optimalTilingFeatures = 0;
}

static VkResult createImage(VkDevice device, const VkImageCreateInfo *info, const VkAllocationCallbacks *allocator, VkImage *out) {
	if (isThere("plain") && info->format == VK_FORMAT_D32_SFLOAT) return VK_ERROR_FORMAT_NOT_SUPPORTED;
	return NEXT(vkCreateImage)(device, info, allocator, out);
}

static VkResult createCache(VkDevice device, const VkPipelineCacheCreateInfo *info, const VkAllocationCallbacks *allocator, VkPipelineCache *out) {
	if (info->initialDataSize > 0) count("cached");
	return NEXT(vkCreatePipelineCache)(device, info, allocator, out);
}

static VkResult present(VkQueue queue, const VkPresentInfoKHR *info) {
	count("frames");
	return nextPresent(queue, info);
}

#define OFFER(vulkanName, own) if (!strcmp(name, #vulkanName)) return (PFN_vkVoidFunction)own

PFN_vkVoidFunction deviceProc(VkDevice device, const char *name) {
	OFFER(vkGetDeviceProcAddr, deviceProc);
	OFFER(vkResetFences, resetFences);
	OFFER(vkCreateSwapchainKHR, createSwapchain);
	OFFER(vkAllocateMemory, allocateMemory);
	OFFER(vkFreeMemory, freeMemory);
	OFFER(vkCreateImage, createImage);
	OFFER(vkCreatePipelineCache, createCache);
	OFFER(vkQueuePresentKHR, present);
	return nextDeviceProc(device, name);
}

PFN_vkVoidFunction instanceProc(VkInstance of, const char *name) {
	OFFER(vkGetInstanceProcAddr, instanceProc);
	OFFER(vkCreateInstance, createInstance);
	OFFER(vkCreateDevice, createDevice);
	OFFER(vkEnumeratePhysicalDevices, enumerateDevices);
	OFFER(vkGetPhysicalDeviceFeatures, getFeatures);
	OFFER(vkGetPhysicalDeviceFormatProperties, getFormat);
	return nextInstanceProc(of, name);
}
