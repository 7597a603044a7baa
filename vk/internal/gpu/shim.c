#define VK_NO_PROTOTYPES
#include "shim.h"

#include <string.h>
#include <vulkan/vulkan_core.h>

// These are the binding's own function pointers.
#define BORROW(name) extern PFN_##name vgo_##name;
BORROW(vkAcquireNextImageKHR)
BORROW(vkBeginCommandBuffer)
BORROW(vkCmdBeginRenderPass)
BORROW(vkCmdBindDescriptorSets)
BORROW(vkCmdBindIndexBuffer)
BORROW(vkCmdDrawIndexed)
BORROW(vkCmdBindVertexBuffers)
BORROW(vkCmdClearColorImage)
BORROW(vkCmdCopyBuffer)
BORROW(vkCmdCopyBufferToImage)
BORROW(vkCmdCopyImage)
BORROW(vkCmdCopyImageToBuffer)
BORROW(vkCmdPipelineBarrier)
BORROW(vkCmdPushConstants)
BORROW(vkCmdSetScissor)
BORROW(vkCmdSetViewport)
BORROW(vkGetQueryPoolResults)
BORROW(vkQueuePresentKHR)
BORROW(vkQueueSubmit)
BORROW(vkResetFences)
BORROW(vkWaitForFences)

#define COMMANDS ((VkCommandBuffer)commands)

static const VkImageSubresourceLayers colourLayer = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};

int gpuBegin(uintptr_t commands) {
    VkCommandBufferBeginInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO, NULL,
        VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    return vgo_vkBeginCommandBuffer(COMMANDS, &info);
}

int gpuSubmit(uintptr_t queue, uintptr_t commands, uintptr_t signal, uintptr_t fence) {
    VkSubmitInfo info = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
        .commandBufferCount = 1, .pCommandBuffers = &(VkCommandBuffer){COMMANDS},
        .signalSemaphoreCount = signal != 0, .pSignalSemaphores = &(VkSemaphore){(VkSemaphore)signal},
    };
    return vgo_vkQueueSubmit((VkQueue)queue, 1, &info, (VkFence)fence);
}

int gpuWait(uintptr_t device, uintptr_t fence) {
    return vgo_vkWaitForFences((VkDevice)device, 1, &(VkFence){(VkFence)fence}, VK_TRUE, UINT64_MAX);
}

int gpuResetFence(uintptr_t device, uintptr_t fence) {
    return vgo_vkResetFences((VkDevice)device, 1, &(VkFence){(VkFence)fence});
}

gpuAcquired gpuAcquire(uintptr_t device, uintptr_t swapchain, uintptr_t fence) {
    const uint64_t second = 1000000000; // a hidden window may never hand an image back
    gpuAcquired got = {0};
    got.result = vgo_vkAcquireNextImageKHR((VkDevice)device, (VkSwapchainKHR)swapchain, second, VK_NULL_HANDLE,
                                           (VkFence)fence, &got.image);
    return got;
}

int gpuPresent(uintptr_t queue, uintptr_t swapchain, uint32_t image, uintptr_t wait) {
    VkPresentInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
        .waitSemaphoreCount = 1, .pWaitSemaphores = &(VkSemaphore){(VkSemaphore)wait},
        .swapchainCount = 1, .pSwapchains = &(VkSwapchainKHR){(VkSwapchainKHR)swapchain}, .pImageIndices = &image,
    };
    return vgo_vkQueuePresentKHR((VkQueue)queue, &info);
}

void gpuMemoryBarrier(uintptr_t commands, gpuUse from, gpuUse to) {
    VkMemoryBarrier barrier = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, from.access, to.access};
    vgo_vkCmdPipelineBarrier(COMMANDS, from.stage, to.stage, 0, 1, &barrier, 0, NULL, 0, NULL);
}

void gpuImageBarrier(uintptr_t commands, uintptr_t image, uint32_t aspect, gpuUse from, gpuUse to) {
    VkImageMemoryBarrier barrier = {
        VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER, NULL, from.access, to.access, from.layout, to.layout,
        VK_QUEUE_FAMILY_IGNORED, VK_QUEUE_FAMILY_IGNORED, (VkImage)image, {aspect, 0, VK_REMAINING_MIP_LEVELS, 0, 1},
    };
    vgo_vkCmdPipelineBarrier(COMMANDS, from.stage, to.stage, 0, 0, NULL, 0, NULL, 1, &barrier);
}

void gpuBeginPass(uintptr_t commands, uintptr_t pass, uintptr_t framebuffer, gpuRect area, gpuColour first,
                  float depth) {
    VkClearValue clears[2] = {[1].depthStencil.depth = depth};
    memcpy(clears[0].color.float32, first.v, sizeof first.v);
    VkRenderPassBeginInfo info = {
        VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO, NULL, (VkRenderPass)pass, (VkFramebuffer)framebuffer,
        {{0, 0}, {area.width, area.height}}, 2, clears,
    };
    vgo_vkCmdBeginRenderPass(COMMANDS, &info, VK_SUBPASS_CONTENTS_INLINE);
    gpuViewport(commands, 0, 0, area);
    gpuScissor(commands, area);
}

void gpuViewport(uintptr_t commands, float x, float y, gpuRect area) {
    vgo_vkCmdSetViewport(COMMANDS, 0, 1, &(VkViewport){x, y, area.width, area.height, 0, 1});
}

void gpuScissor(uintptr_t commands, gpuRect area) {
    vgo_vkCmdSetScissor(COMMANDS, 0, 1, &(VkRect2D){{area.x, area.y}, {area.width, area.height}});
}

void gpuBindSet(uintptr_t commands, uintptr_t layout, uint32_t slot, uintptr_t set, uint32_t offsets, uint32_t offset) {
    vgo_vkCmdBindDescriptorSets(COMMANDS, VK_PIPELINE_BIND_POINT_GRAPHICS, (VkPipelineLayout)layout, slot,
                                1, &(VkDescriptorSet){(VkDescriptorSet)set}, offsets, &offset);
}

void gpuBindGeometry(uintptr_t commands, uintptr_t buffer, uint64_t vertices, uint64_t indices, uint32_t indexType) {
    vgo_vkCmdBindVertexBuffers(COMMANDS, 0, 1, &(VkBuffer){(VkBuffer)buffer}, &vertices);
    vgo_vkCmdBindIndexBuffer(COMMANDS, (VkBuffer)buffer, indices, indexType);
}

void gpuBindInstances(uintptr_t commands, uintptr_t buffer, uint64_t offset) {
    vgo_vkCmdBindVertexBuffers(COMMANDS, 1, 1, &(VkBuffer){(VkBuffer)buffer}, &offset);
}

void gpuDrawAll(uintptr_t commands, const gpuDraw *draws, size_t count) {
    for (const gpuDraw *d = draws; d < draws + count; d++) {
        vgo_vkCmdDrawIndexed(COMMANDS, d->count, d->instances, d->first, d->firstVertex, d->firstInstance);
    }
}

void gpuPush(uintptr_t commands, uintptr_t layout, gpuConstants constants) {
    vgo_vkCmdPushConstants(COMMANDS, (VkPipelineLayout)layout,
                           VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT,
                           0, sizeof constants, &constants);
}

void gpuCopyBuffer(uintptr_t commands, uintptr_t from, uint64_t fromOffset, uintptr_t to, uint64_t toOffset,
                   uint64_t size) {
    vgo_vkCmdCopyBuffer(COMMANDS, (VkBuffer)from, (VkBuffer)to, 1, &(VkBufferCopy){fromOffset, toOffset, size});
}

void gpuCopyImage(uintptr_t commands, uintptr_t from, uintptr_t to, gpuRect area) {
    VkImageCopy region = {colourLayer, {0, 0, 0}, colourLayer, {area.x, area.y, 0}, {area.width, area.height, 1}};
    vgo_vkCmdCopyImage(COMMANDS, (VkImage)from, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, (VkImage)to,
                       VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &region);
}

void gpuClearImage(uintptr_t commands, uintptr_t image, gpuColour colour) {
    VkClearColorValue value;
    memcpy(value.float32, colour.v, sizeof colour.v);
    vgo_vkCmdClearColorImage(COMMANDS, (VkImage)image, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, &value,
                             1, &(VkImageSubresourceRange){VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1});
}

static VkBufferImageCopy packed(gpuRect area) {
    return (VkBufferImageCopy){0, 0, 0, colourLayer, {area.x, area.y, 0}, {area.width, area.height, 1}};
}

void gpuUploadImage(uintptr_t commands, uintptr_t buffer, uintptr_t image, gpuRect area, uint32_t level,
                    uint64_t offset) {
    VkBufferImageCopy region = packed(area);
    region.bufferOffset = offset;
    region.imageSubresource.mipLevel = level;
    vgo_vkCmdCopyBufferToImage(COMMANDS, (VkBuffer)buffer, (VkImage)image, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1,
                               &region);
}

void gpuDownloadImage(uintptr_t commands, uintptr_t image, uintptr_t buffer, gpuRect area) {
    VkBufferImageCopy region = packed(area);
    vgo_vkCmdCopyImageToBuffer(COMMANDS, (VkImage)image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, (VkBuffer)buffer, 1,
                               &region);
}

uint64_t gpuElapsed(uintptr_t device, uintptr_t queries) {
    uint64_t ticks[2];
    VkResult result = vgo_vkGetQueryPoolResults((VkDevice)device, (VkQueryPool)queries, 0, 2, sizeof ticks, ticks,
                                                sizeof *ticks, VK_QUERY_RESULT_64_BIT);
    return result == VK_SUCCESS && ticks[1] > ticks[0] ? ticks[1] - ticks[0] : 0;
}
