// Holds the words in flight while the receiver stalls. The controller never lets it overflow.
module output_queue #(
    parameter int LogDepth = 5
) (
    input  logic        clk_i,
    input  logic        rst_ni,
    input  logic        push_i,
    input  logic [63:0] data_i,
    output logic        valid_o,
    input  logic        ready_i,
    output logic [63:0] data_o
);
  logic [63:0] words[2**LogDepth];
  logic [LogDepth:0] head_q, tail_q;

  assign valid_o = head_q != tail_q;
  assign data_o  = words[head_q[LogDepth-1:0]];

  always_ff @(posedge clk_i) begin
    if (push_i) words[tail_q[LogDepth-1:0]] <= data_i;

    if (!rst_ni) begin
      head_q <= '0;
      tail_q <= '0;
    end else begin
      if (push_i) tail_q <= tail_q + 1'b1;
      if (valid_o && ready_i) head_q <= head_q + 1'b1;
    end
  end
endmodule
