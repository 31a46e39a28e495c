import nbsim


class ShortestFirst(nbsim.Scheduler):
    def order(self, waiting, now_ms):
        return sorted(waiting, key=self.rank)

    def rank(self, each):
        queued_bytes = each.downlink_bytes + each.uplink_bytes
        return queued_bytes, each.served_blocks, each.coupling_loss_db, each.device
